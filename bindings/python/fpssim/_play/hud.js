// What is shown over the picture.

const NEWS_SECONDS = 4;

function clockText(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

function ammoText(hud, actor) {
  if (actor.reloading) return "reloading";
  const spare = hud.ammo < 0 ? "∞" : hud.ammo - Math.max(hud.magazine, 0);
  return hud.magazine < 0 ? spare : `${hud.magazine} / ${spare}`;
}

function showHud(game) {
  const hud = game.world.hud(game.actor);
  const actor = game.world.actor(game.actor);
  const texts = {
    health: Math.ceil(Math.max(hud.health, 0)),
    armor: hud.armor > 0 ? Math.ceil(hud.armor) : "",
    ammo: hud.weapon_slot ? ammoText(hud, actor) : "",
    weapon: game.scenario.stateName(hud.weapon) ?? "ammo",
    score: hud.score,
    enemies: hud.enemies_left,
    clock: clockText(hud.time_left >= 0 ? Math.ceil(hud.time_left) : hud.time),
    banner: game.isOver ? game.outcome() : actor.alive ? "" : "Dead",
  };
  for (const [id, text] of Object.entries(texts)) {
    if (byId(id).textContent !== String(text)) byId(id).textContent = text;
  }
}

function flash(id) {
  byId(id).animate({opacity: [1, 0]}, 300);
}

function showEvents(game, events) {
  const nameOf = (actor) => game.world.actorName(actor) ?? "somebody";
  for (const {kind, actor, other} of events) {
    if (kind === "damage" && actor === game.actor) flash("hurt");
    if (kind === "damage" && other === game.actor) flash("hit");
    if (kind !== "death" || actor === 0) continue;
    const line = element("li", {}, other ? `${nameOf(other)} killed ${nameOf(actor)}` : `${nameOf(actor)} died`);
    byId("news").append(line);
    setTimeout(() => line.remove(), 1000 * NEWS_SECONDS);
  }
}
