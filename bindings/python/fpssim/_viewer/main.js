// The clock and the controls.

class Viewer {
  time = 0;  // in ticks
  playing = false;

  constructor(replay) {
    this.replay = replay;
    this.camera = new Camera(replay);
    this.selectedId = replay.actorsAt(0)[0]?.id;
    this.events = new EventList(replay, (event) => {
      this.selectedId = event.actorId || this.selectedId;
      this.chosenRow = event.row;
      this.seek(event.tick);
    });
    byId("remarks").textContent = replay.warnings.join(" ");
    try {
      this.scene = new Scene(replay, byId("scene"), byId("labels"));
    } catch (error) {
      byId("remarks").append(` ${error.message}`);
    }
    showLegend(replay);
    this.listen();
    this.draw();
  }

  listen() {
    const step = (ticks) => this.seek(Math.floor(this.time) + ticks);
    Object.assign(byId("scrub"), {max: this.replay.ticks, oninput: () => this.seek(+byId("scrub").value)});
    byId("back").onclick = () => step(-1);
    byId("on").onclick = () => step(1);
    byId("play").onclick = () => this.toggle();
    byId("tools").oninput = () => this.redraw();
    document.onkeydown = (event) => {
      const stride = event.shiftKey ? this.replay.tick_rate : 1;
      const act = {" ": () => this.toggle(), ArrowLeft: () => step(-stride), ArrowRight: () => step(stride)}[event.key];
      if (!act || event.target.matches("select, #cut")) return;
      event.preventDefault();
      act();
    };
    new ResizeObserver(() => this.redraw()).observe(byId("labels"));
    this.camera.listen(byId("labels"), () => this.redraw(), (x, y) => this.pick(x, y));
  }

  toggle() {
    this.playing = !this.playing;
    this.time = this.time >= this.replay.ticks && this.playing ? 0 : Math.floor(this.time);
    this.lastFrame = performance.now();
    this.redraw();
  }

  seek(tick) {
    this.playing = false;
    this.time = clamp(tick, 0, this.replay.ticks);
    this.redraw();
  }

  select(id) {
    this.selectedId = id;
    this.redraw();
  }

  pick(x, y) {
    let nearest = 30;
    for (const actor of this.replay.actorsAt(this.time)) {
      const place = actor.alive && this.scene?.onScreen(addScaled(actor.position, UP, actor.height / 2));
      const gap = place ? Math.hypot(place[0] - x, place[1] - y) : Infinity;
      if (gap < nearest) [nearest, this.selectedId] = [gap, actor.id];
    }
    this.redraw();
  }

  redraw() {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      if (this.playing) this.advance();
      this.draw();
      if (this.playing) this.redraw();
    });
  }

  advance() {
    const now = performance.now();
    const seconds = Math.min((now - this.lastFrame) / 1000, 0.5);
    this.lastFrame = now;
    this.time = Math.min(this.time + seconds * byId("speed").value * this.replay.tick_rate, this.replay.ticks);
    this.playing = this.time < this.replay.ticks;
  }

  draw() {
    const {replay, camera} = this;
    const tick = Math.floor(this.time);
    const actors = replay.actorsAt(this.time);
    const selected = actors.find((actor) => actor.id === this.selectedId) ?? actors[0];
    const [follow, routes, navmesh, names] = ["follow", "routes", "navmesh", "names"].map((id) => byId(id).checked);
    const cut = byId("cut").value === byId("cut").max ? NO_CUT : +byId("cut").value;
    camera.mode = document.querySelector("[name=camera]:checked").value;
    if (follow && selected) camera.target = addScaled(selected.position, UP, 1);
    this.scene?.draw(this.time, actors, {camera, selected, cut, routes, navmesh, names});
    showActors(actors, selected, (id) => this.select(id));
    showSelected(selected, replay);
    showVariables(replay, tick, selected);
    showTriggers(replay, tick, this.chosenRow);
    this.events.show(tick, tick !== this.events.tick);
    byId("scrub").value = tick;
    byId("play").textContent = this.playing ? "Pause" : "Play";
    byId("clock").textContent = `${fixed(tick / replay.tick_rate)} s, tick ${tick} of ${replay.ticks}`;
  }
}

try {
  const metadata = JSON.parse(byId("facts").textContent);
  new Viewer(new Replay(metadata, unpackTables(metadata.tables, await unpack("data"))));
} catch (error) {
  byId("remarks").textContent = `The replay cannot be shown: ${error.message}`;
  throw error;
}
