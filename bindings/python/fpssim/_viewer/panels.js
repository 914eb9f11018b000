// The lists beside the picture. Every name goes in as text, never as markup.

const LAYERS = ["idle", "forward", "backward", "right", "left", "shoot"];
const ROW_HEIGHT = 22;
const MAX_ACTORS_LISTED = 200;
const MAIN_EVENTS = ["damage", "death", "spawn", "pickup", "enter", "end", "full", "use", "arrive", "signal",
                     "reward", "trigger", "trigger_error", "round", "flag_take", "flag_drop", "flag_return",
                     "flag_capture"];

const fixed = (value, digits = 2) => value.toFixed(digits).replace(/^-(?=[0.]*$)/, "");
const brief = (value) => String(Number(value.toFixed(2)));

function colorDot(color) {
  const made = element("i", {className: "dot"});
  made.style.background = css(color);
  return made;
}

// A body has its team's colour, and the ring at its feet that of its brain's state.
function showLegend(replay) {
  byId("legend").append(...replay.teams.map((team) => element("li", {}, colorDot(teamColor(team)), `team ${team}`)));
  const numbers = [...new Set(replay.tables.actors.brain_state)].filter((number) => number > 0);
  byId("legend").append(...numbers.map((number) => {
    const name = replay.state_names[number];
    const ring = element("i", {className: "dot ring"});
    ring.style.color = css(stateColor(name, number));
    return element("li", {}, ring, name);
  }));
}

// Buttons are kept from frame to frame, or a click during play would lose its target.
function pooledButtons(parent, count, makeIcon) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) parent.append(element("button", {}, makeIcon(), element("span")));
  return parent.children;
}

function showActors(actors, selected, select) {
  const listed = actors.slice(0, MAX_ACTORS_LISTED);
  const buttons = pooledButtons(byId("actors"), listed.length, () => colorDot([0, 0, 0]));
  listed.forEach((actor, i) => {
    const className = `${actor.alive ? "" : "dead"} ${actor.id === selected?.id ? "chosen" : ""}`;
    Object.assign(buttons[i], {className, title: actor.name, onclick: () => select(actor.id)});
    buttons[i].firstChild.style.background = actor.alive ? css(teamColor(actor.team)) : "#444";
    buttons[i].lastChild.textContent = actor.name;
  });
}

function valuesOf(actor, replay) {
  const stance = [actor.crouched && "crouched", actor.grounded ? "grounded" : "in the air"];
  const tracked = {
    team: actor.team < 0 ? "its own" : actor.team,
    health: actor.alive ? `${brief(actor.health)} of ${brief(actor.max_health)}` : "dead",
    state: `${actor.state ?? "no brain"}${actor.target_visible ? ", sees its target" : ""}`,
    position: addScaled(actor.position, replay.origin, 1).map((part) => fixed(part)).join("  "),
    view: `yaw ${fixed(actor.yaw, 1)}°, pitch ${fixed(actor.pitch, 1)}°`,
    stance: stance.filter(Boolean).join(", "),
  };
  if (!replay.simulated) return tracked;
  return {
    ...tracked,
    archetype: replay.event_names[actor.archetype],
    ...(actor.armor > 0 && {armor: brief(actor.armor)}),
    ...(replay.event_names[actor.weapon] && {weapon: replay.event_names[actor.weapon]}),
    velocity: actor.velocity.map((part) => fixed(part)).join("  "),
    ammo: actor.ammo < 0 ? "endless" : actor.ammo,
    score: actor.score,
  };
}

function showSelected(actor, replay) {
  byId("chosen").textContent = actor?.name ?? "";
  byId("values").replaceChildren(...Object.entries(actor ? valuesOf(actor, replay) : {}).flatMap(
      ([name, value]) => [element("dt", {}, name), element("dd", {id: `value-${name}`}, value)]));
  byId("weights").replaceChildren(...(actor && replay.simulated ? LAYERS : []).map((name, i) => {
    const bar = element("b", {}, fixed(actor.animation_weights[i]));
    bar.style.setProperty("--share", `${100 * clamp(actor.animation_weights[i], 0, 1)}%`);
    return element("div", {title: `The animation weight of ${name}`}, bar, element("span", {}, name));
  }));
}

function describe({kind, actorId, actor, other, object, parties, name, cause, weapon, part, amount, armor}) {
  const about = parties.length ? ` (${parties.join(", ")})` : "";
  const words = {
    shot: `${actor} fires${weapon ? ` ${weapon}` : ""}`,
    hit: `${actor} hits ${other ?? "the level"}${part ? ` in the ${part}` : ""}`,
    bounce: `a shot of ${actor} bounces`,
    damage: `${actor} loses ${brief(amount)}${armor ? ` and ${brief(armor)} armour` : ""}${other ? ` to ${other}` : ""}`,
    death: other && other !== actor ? `${other} kills ${actor}` : `${actor} dies`,
    state: `${actor} turns to ${name}`,
    spawn: `${actor} spawns`,
    jump: `${actor} jumps`,
    land: `${actor} lands at ${brief(amount)} m/s`,
    pickup: `${actor} takes ${other}`,
    enter: `${actor} enters ${other}`,
    leave: `${actor} leaves ${other}`,
    end: "the game ends",
    full: "a capacity is full",
    use: `${actor} uses ${other}`,
    arrive: `${actor} arrives`,
    signal: `signal ${name}${about}`,
    reward: `${actor} earns ${brief(amount)} ${name}`,
    trigger: `${name} fires${about}`,
    trigger_error: `${name} fails: ${cause}`,
    round: `round ${amount} is over`,
    flag_take: `${actor} takes ${object}`,
    flag_drop: actorId ? `${actor} drops ${object}` : `${object} is dropped`,
    flag_return: actorId ? `${actor} returns ${object}` : `${object} goes home`,
    flag_capture: `${actor} captures ${object}`,
  };
  return words[kind] ?? kind;
}

// Only the rows in view exist, since a long game has very many.
class EventList {
  constructor(replay, jumpTo) {
    Object.assign(this, {replay, jumpTo, box: byId("events"), tick: 0});
    const present = [...new Set(replay.tables.events.kind)].sort((a, b) => a - b);
    const choices = ["main", "all", ...present.map((number) => replay.event_kinds[number])];
    byId("filter").append(...choices.map((name) => element("option", {}, name)));
    byId("filter").onchange = () => this.filter();
    this.box.onscroll = () => this.fill();
    this.filter();
  }

  filter() {
    const wanted = byId("filter").value;
    const {replay} = this;
    const kinds = {main: MAIN_EVENTS, all: replay.event_kinds}[wanted] ?? [wanted];
    this.rows = replay.rowsOfKinds(kinds).filter((row) => wanted !== "main" || !replay.isRepeat[row]);
    byId("event-rows").style.height = `${this.rows.length * ROW_HEIGHT}px`;
    this.show(this.tick, true);
  }

  show(tick, mayScroll) {
    const {box, rows, replay} = this;
    const top = ROW_HEIGHT * partitionPoint(rows.length, (i) => replay.tables.events.tick[rows[i]] > tick);
    if (mayScroll && (top < box.scrollTop || top > box.scrollTop + box.clientHeight)) {
      box.scrollTop = top - box.clientHeight / 2;
    }
    this.tick = tick;
    this.fill();
  }

  fill() {
    const first = Math.floor(this.box.scrollTop / ROW_HEIGHT);
    const rows = this.rows.slice(first, first + Math.ceil(this.box.clientHeight / ROW_HEIGHT) + 1);
    const parent = byId("event-rows");
    const buttons = pooledButtons(parent, rows.length, () => element("time"));
    rows.forEach((row, i) => {
      const event = this.replay.event(row);
      const className = event.tick === this.tick ? "now" : event.tick > this.tick ? "later" : "";
      Object.assign(buttons[i], {className, onclick: () => this.jumpTo(event)});
      buttons[i].style.top = `${(first + i) * ROW_HEIGHT}px`;
      buttons[i].firstChild.textContent = event.tick;
      buttons[i].lastChild.textContent = describe(event);
    });
  }
}
