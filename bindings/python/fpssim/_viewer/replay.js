// The replay's numbers, as packing.py left them.

function unpackTables(layout, bytes) {
  const tables = {};
  let at = 0;
  for (const [name, {rows, columns}] of Object.entries(layout)) {
    const table = (tables[name] = {rows});
    for (const {name, width, scale} of columns) {
      const values = (table[name] = new (scale === 1 ? Int32Array : Float32Array)(rows * width));
      for (let part = 0; part < width; part++, at += 3 * rows) {
        for (let row = 0, sum = 0; row < rows; row++, at++) {
          const zigzag = bytes[at] | (bytes[at + rows] << 8) | (bytes[at + 2 * rows] << 16) |
              (bytes[at + 3 * rows] << 24);
          sum = (sum + ((zigzag >>> 1) ^ -(zigzag & 1))) | 0;
          values[row * width + part] = sum / scale;
        }
      }
    }
  }
  return tables;
}

// The first of `count` places for which `isPast` holds, given that it holds from then on.
function partitionPoint(count, isPast) {
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

function vectorAt(values, row, width = 3) {
  return Array.from(values.subarray(row * width, (row + 1) * width));
}

// The rows of a table whose ticks lie from `first` to `last`.
function rowsBetween(table, first, last) {
  const rows = [];
  let row = partitionPoint(table.rows, (i) => table.tick[i] >= first);
  while (row < table.rows && table.tick[row] <= last) rows.push(row++);
  return rows;
}

function fieldsAt(table, row) {
  const fields = {};
  for (const [name, values] of Object.entries(table)) {
    if (name === "rows") continue;
    const width = values.length / table.rows;
    fields[name] = width === 1 ? values[row] : vectorAt(values, row, width);
  }
  return fields;
}

// A table of changes, by the id that each is about.
class History {
  constructor(table) {
    this.table = table;
    this.rowsById = new Map();
    table.id.forEach((id, row) => {
      if (!this.rowsById.has(id)) this.rowsById.set(id, []);
      this.rowsById.get(id).push(row);
    });
  }

  // The last change up to that tick.
  at(id, tick) {
    const {table} = this;
    const rows = this.rowsById.get(id) ?? [];
    const end = partitionPoint(rows.length, (i) => table.tick[rows[i]] > tick);
    const start = partitionPoint(end, (i) => table.tick[rows[i]] === table.tick[rows[end - 1]]);
    return rows.slice(start, end).map((row) => fieldsAt(table, row));
  }
}

class Replay {
  constructor(metadata, tables) {
    Object.assign(this, metadata, {tables});
    this.slots = tables.actors.rows / (this.ticks + 1);
    this.objects = new History(tables.objects);
    this.routes = new History(tables.routes);
    this.variables = new History(tables.variables);
    this.triggers = new Map(metadata.triggers);
    const {id, team} = tables.actors;
    this.teams = [...new Set(team.filter((number, row) => number >= 0 && id[row] !== 0))].sort((a, b) => a - b);
    this.firings = this.rowsOfKinds(["trigger", "trigger_error"]);
    this.isRepeat = this.findRepeats();
  }

  rowsOfKinds(names) {
    const {kind} = this.tables.events;
    const keeps = this.event_kinds.map((name) => names.includes(name));
    return [...kind.keys()].filter((row) => keeps[kind[row]]);
  }

  // Triggers can report the same thing on every tick. A repeat comes within a second of its like.
  findRepeats() {
    const {rows, tick, kind, state, actor, other, object} = this.tables.events;
    const [isRepeat, lastTicks] = [new Uint8Array(rows), new Map()];
    for (const row of this.rowsOfKinds(["trigger", "trigger_error", "signal", "reward"])) {
      const key = [kind[row], state[row], actor[row], other[row], object[row]].join();
      isRepeat[row] = tick[row] - lastTicks.get(key) <= this.tick_rate;
      lastTicks.set(key, tick[row]);
    }
    return isRepeat;
  }

  levelOf(actor) {
    return actor?.level ?? Object.keys(this.levels)[0];
  }

  objectAt(object, tick) {
    return this.objects.at(object.id, tick)[0] ?? object;
  }

  variablesAt(owner, tick) {
    return Object.fromEntries(Object.entries(this.variable_ids[owner] ?? {}).flatMap(([name, id]) =>
      this.variables.at(id, tick).map(({bits}) => [name, new Float64Array(new Int32Array(bits).buffer)[0]])));
  }

  actorAt(slot, tick) {
    const actor = {slot, ...fieldsAt(this.tables.actors, slot * (this.ticks + 1) + tick)};
    actor.name = this.actor_names[actor.id];
    actor.state = this.state_names[actor.brain_state];
    return actor;
  }

  // `time` is in ticks. Between two, an actor is part of the way, unless it has jumped far.
  actorsAt(time) {
    const tick = Math.floor(time);
    const fraction = time - tick;
    const actors = [];
    for (let slot = 0; slot < this.slots; slot++) {
      const actor = this.actorAt(slot, tick);
      if (actor.id === 0) continue;
      actors.push(actor);
      const next = fraction > 0 ? this.actorAt(slot, tick + 1) : null;
      if (next?.id !== actor.id || length(subtract(next.position, actor.position)) > 2) continue;
      actor.position = addScaled(actor.position, subtract(next.position, actor.position), fraction);
      actor.yaw += (((next.yaw - actor.yaw + 540) % 360) - 180) * fraction;
      actor.pitch += (next.pitch - actor.pitch) * fraction;
    }
    return actors;
  }

  event(row) {
    const table = this.tables.events;
    const object = this.object_names[table.object[row]];
    const actor = this.actor_names[table.actor[row]];
    return {
      row,
      tick: table.tick[row],
      kind: this.event_kinds[table.kind[row]],
      actorId: table.actor[row],
      actor: actor ?? object,
      other: this.actor_names[table.other[row]] ?? (actor ? object : null),
      parties: [actor, this.actor_names[table.other[row]], object].filter(Boolean),
      object,
      name: this.event_names[table.state[row]],  // of a brain state, a signal, a reward term or a trigger
      cause: this.event_names[table.previous[row]],
      weapon: this.event_names[table.weapon[row]],
      part: this.hit_zones[table.part[row]],
      amount: table.amount[row],
      armor: table.armor[row],
      position: vectorAt(table.position, row),
      normal: vectorAt(table.normal, row),
    };
  }

  eventsBetween(first, last) {
    return rowsBetween(this.tables.events, first, last).map((row) => this.event(row));
  }

  // Their positions. Between two ticks, each is part of the way. Those of release 0.1 have no id.
  projectilesAt(time) {
    const table = this.tables.projectiles;
    const tick = Math.floor(time);
    const later = new Map(rowsBetween(table, tick + 1, tick + 1).map((row) => [table.id[row] || -1, row]));
    return rowsBetween(table, tick, tick).map((row) => {
      const [from, to] = [row, later.get(table.id[row]) ?? row].map((each) => vectorAt(table.position, each));
      return addScaled(from, subtract(to, from), time - tick);
    });
  }
}
