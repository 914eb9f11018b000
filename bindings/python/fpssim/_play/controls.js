// The keys and the mouse, turned into an input.

// For each control, what the menu says of it, and the keys that raise and lower it. Keys go by their
// place, whatever the layout. None is Ctrl, with which W would close the tab.
const KEYS = {
  forward: ["W S", "forward, back", "KeyW", "KeyS"],
  right: ["A D", "left, right", "KeyD", "KeyA"],
  turn_left: ["Mouse, ← →", "turn", "ArrowLeft", "ArrowRight"],
  look_up: ["Mouse, ↑ ↓", "look", "ArrowUp", "ArrowDown"],
  fire: ["Left button", "fire", "Mouse0"],
  jump: ["Space", "jump", "Space"],
  crouch: ["C", "crouch", "KeyC"],
  up: ["Space, C", "fly, swim", "Space", "KeyC"],
  run: ["Shift", "run", "ShiftLeft"],
  reload: ["R", "reload", "KeyR"],
  use: ["E", "use", "KeyE"],
  weapon_slot: ["1 to 9", "weapon"],
};

class Controls {
  #held = new Set();
  #mouse = {x: 0, y: 0};

  // `changed` is called when a key goes down or up, so that a tap between two frames is not missed.
  constructor(isPlaying, changed) {
    const note = (event, key, isDown) => {
      if (!isPlaying() || /^(F\d+|Escape)$/.test(key)) return;
      event.preventDefault();
      if (event.repeat) return;
      this.#held[isDown ? "add" : "delete"](key);
      changed();
    };
    addEventListener("keydown", (event) => note(event, event.code, true));
    addEventListener("keyup", (event) => note(event, event.code, false));
    addEventListener("mousedown", (event) => note(event, `Mouse${event.button}`, true));
    addEventListener("mouseup", (event) => note(event, `Mouse${event.button}`, false));
    addEventListener("mousemove", (event) => {
      if (!isPlaying()) return;
      this.#mouse.x += event.movementX;
      this.#mouse.y += event.movementY;
    });
  }

  releaseAll() {
    this.#held.clear();
    this.#mouse = {x: 0, y: 0};
  }

  // With the mouse's motion since the last call. A held arrow key turns by `keyDegrees`.
  spend(degreesPerCount, invertsPitch, keyDegrees) {
    const input = {};
    for (const [control, [, , more, less]] of Object.entries(KEYS)) {
      input[control] = this.#held.has(more) - this.#held.has(less);
    }
    input.turn_left = input.turn_left * keyDegrees - this.#mouse.x * degreesPerCount;
    input.look_up = input.look_up * keyDegrees + this.#mouse.y * degreesPerCount * (invertsPitch ? 1 : -1);
    input.weapon_slot = [1, 2, 3, 4, 5, 6, 7, 8, 9].find((slot) => this.#held.has(`Digit${slot}`)) ?? 0;
    this.#mouse = {x: 0, y: 0};
    return input;
  }
}
