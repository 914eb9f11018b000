// One person's game, which is recorded from its first tick.

const KEY_TURN_SPEED = 180;  // degrees a second
const LONGEST_FRAME = 0.25;  // seconds; a longer stall is not caught up on

class Game {
  id = `${Date.now()}-${Math.random()}`;
  // The whole recording, once it has stopped.
  #replay = null;

  // `limits` is null for a person who may use every control.
  constructor(scenario, player, seed, limits) {
    Object.assign(this, {scenario, player, seed, limits, tickRate: scenario.info().tick_rate});
    this.world = new fpssim.World(scenario, {seed});
    this.actor = this.world.actorId(player);
    this.stepper = new fpssim.Stepper(this.world);
    this.info = this.world.info();
    // Half a tick in, so that frames of about one tick get one each, and not none or two.
    this.stepper.advance(0.5 / this.tickRate);
    this.world.record();
  }

  get isOver() {
    return this.#replay !== null;
  }

  // Within limits it is more than they allow, so that a key gives an agent's full turn.
  keyDegrees(seconds) {
    return this.limits ? 1e6 : KEY_TURN_SPEED * Math.min(seconds, LONGEST_FRAME);
  }

  // Returns the events. A long frame is cut up, so that its turn is shared among its ticks.
  advance(frameSeconds, input) {
    const seconds = clamp(frameSeconds, 0, LONGEST_FRAME);
    const parts = Math.max(Math.round(seconds * this.tickRate), 1);
    const share = {...input, turn_left: input.turn_left / parts, look_up: input.look_up / parts};
    const events = [];
    for (let part = 0; part < parts && !this.isOver; part++) {
      const frame = this.stepper.advance(seconds / parts, new Map([[this.actor, this.limits?.apply(share) ?? share]]));
      if (frame.ticks > 0) this.limits?.tickPassed();
      events.push(...frame.events);
      this.info = this.world.info();
      if (this.info.status !== "playing" || this.#isOutOfSteps()) this.stop();
    }
    return events;
  }

  #isOutOfSteps() {
    return this.limits !== null && this.info.tick >= this.limits.ticks;
  }

  stop() {
    this.#replay ??= this.world.stopRecording();
  }

  replay() {
    return this.#replay ?? this.world.recorded();
  }

  // For this seat. The world's own status is for the first player's.
  outcome() {
    const {status, winner} = this.info;
    if (status === "playing") return !this.isOver ? "Cut short" : this.#isOutOfSteps() ? "Out of time" : "Stopped";
    const {team} = this.world.actor(this.actor);
    if (winner !== null) return winner === team ? "Won" : "Lost";
    return status === "lost" && this.world.actors().find((actor) => actor.player === 0)?.team === team ? "Lost" : "Draw";
  }

  destroy() {
    this.stepper.destroy();
    this.world.destroy();
  }
}
