// Holds a person to what an agent can do, so that a dataset's actions are the ones that were played.

const TURNS = ["turn_left", "look_up"];

class Limits {
  // The degrees that the next tick will spend.
  #pending = {turn_left: 0, look_up: 0};

  // These come from limits.py.
  constructor({values, turn_per_tick: turnPerTick, ticks}) {
    Object.assign(this, {values, turnPerTick, ticks: ticks ?? Infinity});
  }

  allows(control) {
    return control in this.values;
  }

  #range(control) {
    const values = this.allows(control) ? this.values[control] ?? [-1, 1] : [];
    return [Math.min(0, ...values), Math.max(0, ...values)];
  }

  apply(input) {
    const kept = {};
    for (const [control, value] of Object.entries(input)) {
      const [low, high] = this.#range(control);
      if (TURNS.includes(control)) {
        const before = this.#pending[control];
        this.#pending[control] = clamp(before + value, low * this.turnPerTick, high * this.turnPerTick);
        kept[control] = this.#pending[control] - before;
      } else if (control === "weapon_slot") {
        kept[control] = this.allows(control) && (this.values[control]?.includes(value) ?? true) ? value : 0;
      } else {
        kept[control] = clamp(value, low, high);
      }
    }
    return kept;
  }

  tickPassed() {
    for (const control of TURNS) this.#pending[control] = 0;
  }
}
