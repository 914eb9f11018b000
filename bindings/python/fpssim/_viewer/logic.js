// The panel over the picture: variables, flags and zones, and the triggers that fired.

const MAX_FIRINGS_SHOWN = 8;

const exact = (value) => String(Number.isInteger(value) ? value : Number(value.toPrecision(7)));
const teamName = (team, replay) => (team < 0 ? replay.actor_names[-team] : `team ${team}`);

function valueList(values) {
  return element("dl", {}, ...Object.entries(values).flatMap(([name, value]) =>
    [element("dt", {}, name), element("dd", {}, typeof value === "number" ? exact(value) : value)]));
}

function section(kind, color, title, values) {
  if (Object.keys(values).length === 0) return [];
  const heading = element("h3", {}, ...(color ? [colorDot(color)] : []), title);
  return [element("section", {className: kind}, heading, valueList(values))];
}

function objectiveStates(replay, level, tick) {
  const states = new Map();
  for (const object of replay.levels[level].objects) {
    if (object.kind !== "flag" && object.subkind !== "control") continue;
    const {active, team, carrier, position} = replay.objectAt(object, tick);
    if (!active) continue;
    const isHome = length(subtract(position, object.position)) < 0.5;
    const place = carrier ? `carried by ${replay.actor_names[carrier]}` : isHome ? "at home" : "dropped";
    const holder = team === replay.no_team ? "not held" : `held by ${teamName(team, replay)}`;
    states.set(replay.object_names[object.id], object.kind === "flag" ? `team ${team}, ${place}` : holder);
  }
  return Object.fromEntries(states);
}

function showVariables(replay, tick, selected) {
  const valuesOf = (owner) => replay.variablesAt(owner, tick);
  const teams = replay.teams.flatMap((team) => section("team", teamColor(team), `team ${team}`, valuesOf(`team ${team}`)));
  const ownTeam = selected?.team < 0 ? valuesOf(`team of ${selected.name}`) : {};
  byId("variables").replaceChildren(
      ...section("world", null, "world", valuesOf("world")),
      ...teams,
      ...section("team", teamColor(selected?.team ?? 0), `team of ${selected?.name}`, ownTeam),
      ...section("actor", null, selected?.name, valuesOf(`actor ${selected?.id}`)),
      ...section("objectives", null, "objectives", objectiveStates(replay, replay.levelOf(selected), tick)));
}

function firingView(event, trigger, tick) {
  const failed = event.kind === "trigger_error";
  const parties = event.parties.length ? ` (${event.parties.join(", ")})` : "";
  const delay = trigger.delay ? `, ${trigger.delay} s earlier` : "";
  const lines = [
    ["on", `${trigger.on ?? "script"}${parties}${delay}`],
    ...(trigger.if ? [["if", trigger.if, failed && event.amount === 0]] : []),
    ...trigger.do.map((text, i) => [i ? "" : "do", text, failed && event.amount === i + 1]),
  ];
  const when = event.tick === tick ? "this tick" : `tick ${event.tick}`;
  return element("section", {className: event.tick < tick - 1 ? "past" : ""},
      element("h3", {}, `${event.name} ${failed ? `failed (${event.cause})` : "fired"} on ${when}`),
      element("dl", {}, ...lines.flatMap(([word, text, isBad]) =>
        [element("dt", {}, word), element("dd", {className: isBad ? "bad" : ""}, text)])));
}

// A statement's events come a tick after it, so the tick before is shown too. Failing both, the
// last tick with a firing stays, or nothing could be read during play.
function showTriggers(replay, tick, chosenRow) {
  const {firings, tables: {events}} = replay;
  const firstAfter = (time) => partitionPoint(firings.length, (i) => events.tick[firings[i]] > time);
  const end = firstAfter(tick);
  const rows = firings.slice(firstAfter(Math.min(tick - 1, events.tick[firings[end - 1]] ?? 0) - 1), end);
  const rank = (row) => (row === chosenRow ? 0 : replay.isRepeat[row] ? 2 : 1);
  const shown = rows.sort((a, b) => rank(a) - rank(b) || events.tick[b] - events.tick[a]).slice(0, MAX_FIRINGS_SHOWN);
  const views = shown.map((row) => replay.event(row)).map((event) =>
    firingView(event, replay.triggers.get(event.name) ?? {on: "a brain's when", do: []}, tick));
  const more = rows.length > shown.length ? [element("p", {}, `and ${rows.length - shown.length} more`)] : [];
  byId("triggers").replaceChildren(...views, ...more);
}
