// The replay's numbers, as packing.py left them.

async function unpackTables(layout, base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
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
    return rows.slice(start, end).map((row) => ({
      position: vectorAt(table.position, row),
      active: table.active[row],
    }));
  }
}

class Replay {
  constructor(metadata, tables) {
    Object.assign(this, metadata, {tables});
    this.slots = tables.actors.rows / (this.ticks + 1);
    this.objects = new History(tables.objects);
    this.routes = new History(tables.routes);
  }

  actorAt(slot, tick) {
    const table = this.tables.actors;
    const row = slot * (this.ticks + 1) + tick;
    const actor = {slot};
    for (const [name, values] of Object.entries(table)) {
      if (name === "rows") continue;
      const width = values.length / table.rows;
      actor[name] = width === 1 ? values[row] : vectorAt(values, row, width);
    }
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
      tick: table.tick[row],
      kind: this.event_kinds[table.kind[row]],
      actorId: table.actor[row],
      actor: actor ?? object,
      other: this.actor_names[table.other[row]] ?? (actor ? object : null),
      state: this.state_names[table.state[row]],
      amount: table.amount[row],
      position: vectorAt(table.position, row),
      normal: vectorAt(table.normal, row),
    };
  }

  eventsBetween(first, last) {
    return rowsBetween(this.tables.events, first, last).map((row) => this.event(row));
  }

  projectilesAt(tick) {
    const table = this.tables.projectiles;
    return rowsBetween(table, tick, tick).map((row) => vectorAt(table.position, row));
  }
}
