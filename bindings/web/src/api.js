// Scenarios, worlds, pictures and replays. docs/web.md describes them.

// Apart from the classes, so that a finaliser holds on to no handle.
const destroyer = (kind, address) => () => capi.value(`fps_${kind}_destroy`, address);
const owned = (kind, address) => [address, destroyer(kind, address)];

function need(value, kind) {
  if (!(value instanceof kind)) throw new FpssimError(`expected a ${kind.name}, not ${value}`);
  return value;
}

function toText(value, what) {
  if (typeof value !== "string") throw new FpssimError(`${what} is ${value}; expected text`);
  return value;
}

// Runs work(), and changes the words of a failure that speaks of the module's own insides.
function rewording(pattern, replacement, work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof FpssimError) error.message = error.message.replace(pattern, replacement);
    throw error;
  }
}

// The library's files are in memory, and are not the host's.
export function writeFile(path, data) {
  const {FS} = capi.module;
  const full = toText(path, "path").startsWith("/") ? path : `/${path}`;
  const bytes = toBytes(data);
  try {
    FS.mkdirTree(full.slice(0, full.lastIndexOf("/")));
    FS.writeFile(full, bytes);
  } catch (cause) {
    throw Object.assign(new FpssimError(`${path}: cannot be written`), {cause});
  }
}

let replayFiles = 0;
const newReplayPath = () => `/tmp/replay-${++replayFiles}.fpsr`;

export class Scenario extends Handle {
  // A bundled name, or a path that was given to `writeFile`.
  static load(source) {
    const load = () => capi.word("fps_scenario_load", toText(source, "source"), null, 0);
    return new Scenario(...owned("scenario", rewording(/no such file/i, "$& among those given to writeFile", load)));
  }

  // An object in the shape of a scenario file, that file's text, or the bytes of a .fpsm.
  static from(definition) {
    const bytes = toBytes(definition?.constructor === Object ? JSON.stringify(definition) : definition);
    return new Scenario(...owned("scenario", capi.word("fps_scenario_from_bytes", bytes, bytes.length, null, null, 0)));
  }

  replace(changes) {
    return new Scenario(...owned("scenario", capi.word("fps_scenario_replace", this, JSON.stringify(changes), null, 0)));
  }

  get name() { return capi.text("fps_scenario_name", this); }
  get hash() { return this.info().hash; }
  info() { return capi.one("fps_scenario_info", "fps_scenario_get_info", this); }
  stateName(number) { return capi.text("fps_scenario_state_name", this, toWhole(number, "number")); }
  toBytes() { return capi.bytes("fps_scenario_to_bytes", this); }
}

function eventsOf(name, source) {
  return capi.all("fps_event", name, source).map((event) => ({...event, kind: capi.text("fps_event_kind_name", event.kind)}));
}

// The arguments `inputs`, `stride`, `actors` and `count` of a step.
function inputArguments(world, given) {
  const byActor = given instanceof Map;
  const inputs = byActor ? [...given.values()] : [given ?? []].flat();
  const actors = byActor ? Uint32Array.from(given.keys(), (actor) => world.actorId(actor)) : null;
  return [capi.pack("fps_input", inputs), capi.sizeOf("fps_input"), actors, inputs.length];
}

function worldDestroyer(address, recording) {
  return () => {
    capi.value("fps_world_destroy", address);
    if (recording.path) capi.module.FS.unlink(recording.path);
  };
}

export class World extends Handle {
  #recording;

  constructor(scenario, given = {}) {
    const {seed = 0, ...others} = Object(given);
    if (typeof given !== "object" || Object.keys(others).length > 0) {
      throw new FpssimError("a world's only option is its seed, as in {seed: 5}");
    }
    const options = capi.pack("fps_world_options", [{seed}]);
    const address = capi.word("fps_world_create", need(scenario, Scenario), options, options.length);
    const recording = {path: null};
    super(address, worldDestroyer(address, recording));
    this.#recording = recording;
  }

  // `inputs` is the first player's input, a list of the players', or a Map from actors to theirs.
  step(inputs, ticks = 1) {
    capi.call("fps_world_step", this, ...inputArguments(this, inputs), toWhole(ticks, "ticks"));
    return eventsOf("fps_world_events", this);
  }

  reset(seed) {
    const given = seed === undefined ? null : BigUint64Array.of(toWhole(seed, "seed", 64));
    capi.call("fps_world_reset", this, given, -1);
  }

  run(statement) { capi.call("fps_world_run", this, toText(statement, "statement")); }
  hash() { return BigInt.asUintN(64, capi.value("fps_world_hash", this)); }

  info() {
    const info = capi.one("fps_world_info", "fps_world_get_info", this);
    return {
      ...info,
      status: capi.text("fps_game_status_name", info.status),
      end_reason: info.end_reason ? capi.text("fps_end_reason_name", info.end_reason) : null,
      winner: info.winner === -(2 ** 31) ? null : info.winner,
    };
  }

  // Wherever an actor is asked for, its name or its id will do.
  actorId(actor) {
    return typeof actor === "string" ? capi.word("fps_world_find_actor", this, actor) : toWhole(actor, "actor");
  }

  actorName(actor) { return capi.text("fps_world_actor_name", this, this.actorId(actor)); }
  actor(actor) { return capi.one("fps_actor", "fps_world_actor", this, this.actorId(actor)); }
  hud(actor) { return capi.one("fps_hud", "fps_world_hud", this, this.actorId(actor)); }
  actors() { return capi.all("fps_actor", "fps_world_actors", this); }
  objects() { return capi.all("fps_object", "fps_world_objects", this); }
  projectiles() { return capi.all("fps_projectile", "fps_world_projectiles", this); }
  scores() { return capi.all("fps_score", "fps_world_scores", this); }

  // The bytes of a .fpss.
  snapshot() {
    return withSnapshot(capi.word("fps_world_snapshot", this), (made) => capi.bytes("fps_snapshot_to_bytes", made));
  }

  restore(snapshot) {
    const bytes = toBytes(snapshot);
    withSnapshot(capi.word("fps_snapshot_from_bytes", bytes, bytes.length), (read) => capi.call("fps_world_restore", this, read));
  }

  record(...none) {
    if (none.length > 0) throw new FpssimError("record takes no path; stopRecording returns the file's bytes");
    const path = newReplayPath();
    capi.call("fps_world_record", this, path, 0);
    this.#recording.path = path;
  }

  // The replay so far, which is cut short: it lacks up to 256 ticks.
  recorded() {
    if (!this.address || !this.#recording.path) throw new FpssimError("the world is not recording");
    return capi.module.FS.readFile(this.#recording.path);
  }

  // The bytes of the whole .fpsr.
  stopRecording() {
    capi.call("fps_world_stop_recording", this);
    const bytes = this.recorded();
    capi.module.FS.unlink(this.#recording.path);
    this.#recording.path = null;
    return bytes;
  }
}

function withSnapshot(address, use) {
  try {
    return use(address);
  } finally {
    capi.value("fps_snapshot_destroy", address);
  }
}

// Turns a page's uneven frames into the world's ticks.
export class Stepper extends Handle {
  #world;

  constructor(world) {
    need(world, World);
    super(...owned("stepper", capi.word("fps_stepper_create", null, 0)));
    this.#world = world;
  }

  // Gives an fps_frame, with its ticks' `events`.
  advance(seconds, inputs) {
    const world = this.#world;
    const time = toField(seconds, "seconds", "Float64");
    const frame = capi.one("fps_frame", "fps_stepper_advance", this, world, time, ...inputArguments(world, inputs));
    return {...frame, events: eventsOf("fps_stepper_events", this)};
  }

  // As they are between the last two ticks.
  actors() { return capi.all("fps_actor", "fps_stepper_actors", this, this.#world); }
  objects() { return capi.all("fps_object", "fps_stepper_objects", this, this.#world); }
  projectiles() { return capi.all("fps_projectile", "fps_stepper_projectiles", this, this.#world); }
}

export class Camera extends Handle {
  #floats;

  // `keys` are those of a `camera` sensor, or with `kind: "map"` of a map.
  constructor(scenario, keys = {}) {
    const sensors = {view: {kind: "camera", ...keys, channels: ["color"]}};
    const create = () => capi.word("fps_task_create", need(scenario, Scenario), JSON.stringify({sensors}));
    super(...owned("task", rewording("task.sensors.view.", "", create)));
    [this.height, this.width] = capi.one("fps_sensor_info", "fps_task_sensor", this, 0).shape;
    this.#floats = capi.one("fps_task_info", "fps_task_get_info", this).observation_size;
  }

  // Red, green, blue and alpha for each pixel, as ImageData takes them.
  picture(world, actor, out = new Uint8ClampedArray(4 * this.width * this.height)) {
    const size = 4 * this.width * this.height;
    if (out.length !== size) throw new FpssimError(`out has ${out.length} bytes; expected ${size}`);
    withMemory(4 * this.#floats, (address) => {
      capi.call("fps_task_observe_world", this, need(world, World), world.actorId(actor), address);
      const colors = capi.module.HEAPU8;
      for (let from = address, to = 0; to < size; from += 3, to += 4) {
        out[to] = colors[from];
        out[to + 1] = colors[from + 1];
        out[to + 2] = colors[from + 2];
        out[to + 3] = 255;
      }
    });
    return out;
  }
}

export class Replay extends Handle {
  // The bytes of a .fpsr.
  static from(bytes) {
    const path = newReplayPath();
    if (typeof bytes === "string") throw new FpssimError("expected a replay's bytes, not text or a path");
    writeFile(path, bytes);
    try {
      return new Replay(...owned("replay", rewording(`${path}: `, "", () => capi.word("fps_replay_load", path))));
    } finally {
      // The library keeps it open.
      capi.module.FS.unlink(path);
    }
  }

  info() { return capi.one("fps_replay_info", "fps_replay_get_info", this); }

  verify() {
    const verdict = capi.one("fps_verification", "fps_replay_verify", this, null);
    return {...verdict, ok: verdict.ok !== 0};
  }
}
