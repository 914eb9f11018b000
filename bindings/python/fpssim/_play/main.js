// The menu and the clock. The game runs only while the page holds the pointer.

const SIZES = ["160x120", "320x240", "640x360", "640x480", "960x540", "1280x720", "1920x1080"];
const PREFERENCES = ["sensitivity", "invert"];
const STORE_SECONDS = 10;  // between copies of a game that goes on
const OUTCOME_SECONDS = 1;  // before the menu returns, so that a last shot does not click on it

const hasPointer = () => document.pointerLockElement !== null;
const settingOf = (id) => byId(id).type === "checkbox" ? "checked" : "value";

// They are the person's, and hold for every scenario. A browser may refuse to store them.
function rememberPreferences() {
  try {
    for (const id of PREFERENCES) {
      const key = `fpssim.${id}`;
      byId(id)[settingOf(id)] = JSON.parse(localStorage.getItem(key)) ?? byId(id)[settingOf(id)];
      byId(id).addEventListener("change", () => localStorage.setItem(key, JSON.stringify(byId(id)[settingOf(id)])));
    }
  } catch (error) {
    console.warn(error);
  }
}

function fillMenu(facts) {
  const options = (values, chosen) => values.map((value) => element("option", {value, selected: value === chosen}, value));
  byId("description").textContent = facts.description;
  byId("player").append(...options(facts.players, facts.player));
  byId("size").append(...options(SIZES.includes(facts.size) ? SIZES : [facts.size, ...SIZES], facts.size));
  byId("seed").value = facts.seed;
  byId("limited").checked = facts.limited;
  rememberPreferences();
}

async function takePointer() {
  const canvas = byId("picture");
  try {
    // Without the system's acceleration, where the browser can leave it out.
    await canvas.requestPointerLock({unadjustedMovement: true});
  } catch (error) {
    if (error.name !== "NotSupportedError") throw error;
    await canvas.requestPointerLock();
  }
}

class Session {
  constructor(facts, scenario, replays) {
    Object.assign(this, {facts, scenario, replays});
    this.controls = new Controls(() => this.isPlaying, () => this.advance(0));
    this.makeCamera();
    this.newGame();
    this.listen();
  }

  get isPlaying() {
    return hasPointer() && !this.game.isOver;
  }

  listen() {
    byId("play").onclick = () => this.play();
    byId("restart").onclick = () => this.newGame() && this.play();
    byId("next").onclick = () => {
      if (!byId("settings").reportValidity()) return;
      byId("seed").value = BigInt.asUintN(64, BigInt(byId("seed").value) + 1n);
      byId("restart").click();
    };
    byId("finish").onclick = () => {
      this.endGame();
      this.replays.save(this.game.id);
    };
    byId("settings").onsubmit = (event) => event.preventDefault();
    byId("seed").oninput = ({target}) => target.setCustomValidity(
      /^\d+$/.test(target.value) && BigInt(target.value) < 2n ** 64n ? "" : "A whole number from 0 to 2^64 - 1");
    byId("size").onchange = byId("fov").onchange = () => {
      if (!byId("fov").reportValidity()) return;
      this.makeCamera();
      this.draw();
    };
    for (const id of ["player", "seed", "limited"]) byId(id).onchange = () => this.game.info.tick === 0 && this.newGame();
    document.onpointerlockchange = () => this.pointerChanged();
    addEventListener("pagehide", () => this.game.info.tick > 0 && this.endGame());
    addEventListener("beforeunload", (event) => {
      const isMidGame = this.game.info.tick > 0 && !this.game.isOver;
      if (isMidGame || (!this.replays.isStored && this.replays.hasUnsaved)) event.preventDefault();
    });
  }

  makeCamera() {
    const [width, height] = byId("size").value.split("x").map(Number);
    this.camera?.destroy();
    this.camera = new fpssim.Camera(this.scenario, {width, height, fov: +byId("fov").value, weapon: true, relative_colors: true});
    this.image = new ImageData(width, height);
    Object.assign(byId("picture"), {width, height});
    byId("screen").style.setProperty("--aspect", width / height);
  }

  // Returns whether the settings allow one.
  newGame() {
    if (!byId("settings").reportValidity()) return false;
    const limits = byId("limited").checked ? new Limits(this.facts.limits) : null;
    const game = new Game(this.scenario, byId("player").value, BigInt(byId("seed").value), limits);
    if (this.game) this.endGame();
    this.game?.destroy();
    this.game = game;
    this.storedAt = 0;
    byId("news").replaceChildren();
    this.draw();
    this.showMenu();
    return true;
  }

  endGame() {
    this.game.stop();
    this.replays.keep(this.game);
    this.showMenu();
  }

  play() {
    if (!byId("settings").reportValidity()) return;
    byId("remarks").textContent = "";
    takePointer().catch(() => {
      byId("remarks").textContent = "The browser did not hand over the pointer. Wait a second, and click again.";
    });
  }

  pointerChanged() {
    this.controls.releaseAll();
    cancelAnimationFrame(this.request);
    this.lastFrame = null;
    if (this.isPlaying) {
      this.request = requestAnimationFrame((now) => this.frame(now));
    } else {
      this.advance(0);
      this.replays.keep(this.game);
    }
    this.showMenu();
  }

  advance(seconds) {
    const input = this.controls.spend(+byId("sensitivity").value, byId("invert").checked, this.game.keyDegrees(seconds));
    showEvents(this.game, this.game.advance(seconds, input));
  }

  frame(now) {
    if (!this.isPlaying) return;
    const {game} = this;
    const before = game.info.tick;
    this.advance((now - (this.lastFrame ?? now)) / 1000);
    this.lastFrame = now;
    if (game.info.tick !== before) this.draw();
    if (game.isOver || game.info.time >= this.storedAt + STORE_SECONDS) {
      this.storedAt = game.info.time;
      this.replays.keep(game);
    }
    if (game.isOver) setTimeout(() => game === this.game && document.exitPointerLock(), 1000 * OUTCOME_SECONDS);
    this.request = requestAnimationFrame((then) => this.frame(then));
  }

  draw() {
    this.camera.picture(this.game.world, this.game.actor, this.image.data);
    byId("picture").getContext("2d", {alpha: false}).putImageData(this.image, 0, 0);
    showHud(this.game);
  }

  showMenu() {
    const {game} = this;
    const hasBegun = game.info.tick > 0;
    byId("menu").hidden = hasPointer();
    byId("state").textContent = game.isOver ? game.outcome() : hasBegun ? "Paused" : "Ready";
    byId("play").textContent = hasBegun ? "Continue" : "Play";
    byId("play").hidden = game.isOver;
    byId("restart").hidden = byId("next").hidden = !hasBegun;
    byId("finish").hidden = !hasBegun || game.isOver;
    const usable = Object.entries(KEYS).filter(([control]) => game.limits?.allows(control) ?? true);
    byId("keys").replaceChildren(...[...usable.map(([, row]) => row), ["Esc", "pause"]].flatMap(
      ([keys, meaning]) => [element("dt", {}, keys), element("dd", {}, meaning)]));
  }
}

function showFailure(error) {
  byId("remarks").textContent = `The game cannot go on: ${error.message}`;
  if (hasPointer()) document.exitPointerLock();
}

addEventListener("error", showFailure);
try {
  const facts = JSON.parse(byId("game").textContent);
  fillMenu(facts);
  await fpssim.init(await unpack("wasm"));
  const replays = new ReplayList();
  await replays.open(document.title);
  new Session(facts, fpssim.Scenario.from(await unpack("scenario")), replays);
} catch (error) {
  showFailure(error);
  throw error;
}
