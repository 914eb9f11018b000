// Spawn points, and the volumes that act on a player.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler/import/quake/quake_import.hpp"
#include "compiler/import/quake/quake_wiring.hpp"
#include "compiler/support/error.hpp"

namespace fpssim::quake {
namespace {

// More than any archetype's health is likely to be.
constexpr double lethal_damage = 1e6;
constexpr double fastest_zone = 500;  // m/s

Point feet_at(Importer& importer, const Entity& entity) {
  const bool is_raised = entity.kind() == "info_teleport_destination";
  const Point origin = entity.point("origin") + up(is_raised ? 27 : 0);
  // The game lets a player appear a little way into the floor.
  return importer.floor_under(origin + up(8), origin_height + 8)
      .value_or(origin - up(origin_height));
}

// A button is solid, so it is touched from just outside.
Volumes touch_volumes(const Entity& entity) {
  return entity.kind() == "func_button" ? Volumes{touch_box(entity).corners()}
                                        : required_volumes(entity);
}

void add_zones(Importer& importer, const Entity& entity, Json zone) {
  zone.update(zone_for(importer, entity));
  for (const std::vector<Point>& corners : touch_volumes(entity)) importer.add_zone(zone, corners);
}

// They are off until the entity is fired, and then on for `seconds`, or else for good.
void add_switched_zones(Importer& importer, const Entity& entity, Json zone,
                        std::optional<double> seconds = {}) {
  if (!importer.wiring.at.contains(&entity)) throw Error("it starts switched off");
  Response response{.now = {}, .seconds = seconds.value_or(0)};
  zone["enabled"] = false;
  for (const std::vector<Point>& corners : required_volumes(entity)) {
    const std::string name =
        importer.name_for("zone", entity) + "." + std::to_string(response.now.size());
    zone["name"] = name;
    importer.add_zone(zone, corners);
    response.now.push_back(statement("enable", name));
    if (seconds) response.later.push_back(statement("disable", name));
  }
  importer.wiring.responses[&entity] = response;
}

Json hurt_zone(double quake_damage, double interval) {
  const double damage = quake_damage >= 100 ? lethal_damage : quake_damage * health_scale;
  return {{"kind", "hurt"}, {"damage", damage}, {"interval", interval}};
}

Json teleport_zone(Importer& importer, const Entity& teleporter) {
  const Game game = importer.game();
  const auto exit_at = [&](const Entity& destination) {
    return Json{{"target", importer.json(feet_at(importer, destination))},
                {"target_yaw", destination.yaw()}};
  };
  const double speed = game == Game::quake3 ? 400 : game == Game::quake1 ? 300 : 0;
  Json zone{{"kind", "teleport"}, {"exit_speed", std::min(importer.metres(speed), fastest_zone)}};
  // The older games take the first.
  if (game != Game::quake3 || importer.targets_of(teleporter).size() < 2) {
    zone.update(exit_at(importer.target_of(teleporter)));
    return zone;
  }
  for (const Entity* destination : importer.targets_of(teleporter))
    zone["exits"].push_back(exit_at(*destination));
  return zone;
}

Json push_zone(const Importer& importer, Point velocity) {
  if (importer.metres(length(velocity)) > fastest_zone) throw Error("it is too fast");
  return {{"kind", "launch"}, {"velocity", importer.json(velocity)}};
}

// The game keeps up the starting speed for as long as the player touches the trigger, while a
// zone gives it once. This is how far that carries one who starts on the floor in the middle.
Point carry_through(Importer& importer, const Box& trigger, Point rise) {
  constexpr double half_width = 15;
  const Point size = trigger.size();
  const Point top = trigger.middle() + up(size.z / 2);
  double height = top.z - importer.floor_under(top, size.z).value_or(trigger.low).z;
  const Point slant{rise.x / (2 * rise.z), rise.y / (2 * rise.z), 1};
  if (slant.x != 0) height = std::min(height, (size.x / 2 + half_width) / std::abs(slant.x));
  if (slant.y != 0) height = std::min(height, (size.y / 2 + half_width) / std::abs(slant.y));
  return slant * height;
}

// Every part of the trigger throws alike: as if from the middle of `from` to the top at `apex`.
void add_jump_pad(Importer& importer, const Entity& trigger, std::optional<Point> from,
                  Point apex) {
  const Volumes volumes = touch_volumes(trigger);
  Json zone = zone_for(importer, trigger);
  const Box whole = box_of(volumes);
  Point rise = apex - from.value_or(whole.middle());
  if (rise.z < 0.01) throw Error("its target is not above it");
  rise = rise + carry_through(importer, whole, rise);
  if (importer.world(rise).z < 0.01) throw Error("it throws too low");
  for (const std::vector<Point>& corners : volumes) {
    const Point target = box_of(corners).middle() + rise;
    zone.update({{"kind", "launch"}, {"target", importer.json(target)}});
    importer.add_zone(zone, corners);
  }
}

void add_push(Importer& importer, const Entity& entity) {
  if (importer.game() == Game::quake3 || !entity.text("target").empty())
    return add_jump_pad(importer, entity, {}, importer.target_of(entity).point("origin"));
  constexpr double fastest = 2000;  // on each axis
  Point velocity = entity.direction() * (10 * entity.nonzero("speed", 1000));
  if (importer.game() == Game::quake1) {
    for (double* part : {&velocity.x, &velocity.y, &velocity.z})
      *part = std::clamp(*part, -fastest, fastest);
  }
  add_zones(importer, entity, push_zone(importer, velocity));
}

void add_hurt(Importer& importer, const Entity& entity) {
  constexpr uint32_t starts_off = 1;
  constexpr uint32_t slow = 16;
  const bool is_quake1 = importer.game() == Game::quake1;
  const double damage = entity.nonzero("dmg", 5);
  if (damage < 0) throw Error("it heals");
  const Json zone = hurt_zone(damage, is_quake1 || entity.has_flag(slow) ? 1 : 0.1);
  if (!is_quake1 && entity.has_flag(starts_off)) return add_switched_zones(importer, entity, zone);
  add_zones(importer, entity, zone);
}

void add_teleporter(Importer& importer, const Entity& entity) {
  constexpr uint32_t spectators_only = 1;
  if (importer.game() == Game::quake3 && entity.has_flag(spectators_only))
    throw Error("it is for spectators");
  const Json zone = teleport_zone(importer, entity);
  if (importer.game() == Game::quake1 && !entity.text("targetname").empty())
    return add_switched_zones(importer, entity, zone, 0.2);
  add_zones(importer, entity, zone);
}

// Quake II's is a point, with a small trigger over it.
void add_teleporter_pad(Importer& importer, const Entity& entity) {
  const Point middle = entity.point("origin") + up(16);
  importer.add_zone(teleport_zone(importer, entity),
                    Box{middle, middle}.grown({8, 8, 8}).corners());
}

void add_brush_zone(Importer& importer, const Brush& brush, const Json& zone) {
  const std::optional<Polyhedron> polyhedron = polyhedron_of(brush);
  if (!polyhedron) return importer.leave_out("brushes that enclose nothing");
  importer.add_zone(zone, polyhedron->corners);
}

// It is solid, so it is held from just outside.
void add_ladder(Importer& importer, Brush brush) {
  for (Side& side : brush.sides) side.distance += 2 * (1 - std::abs(side.normal.z));
  add_brush_zone(importer, brush, {{"kind", "ladder"}});
}

}  // namespace

bool acts_by_zone(const Firing& firing) {
  const Entity& target = *firing.target;
  // A teleporter with no target of its own does nothing.
  return firing.delay == 0 && is_touched(*firing.source) &&
         (is_one_of(target.kind(), {"target_kill", "target_push"}) ||
          (target.kind() == "target_teleporter" && !target.text("target").empty()));
}

void add_zones_for(Importer& importer, const Firing& firing) {
  const Entity& source = *firing.source;
  const Entity& target = *firing.target;
  if (target.kind() == "target_kill") return add_zones(importer, source, hurt_zone(100, 0.1));
  if (target.kind() == "target_teleporter")
    return add_zones(importer, source, teleport_zone(importer, target));
  if (target.text("target").empty())
    return add_zones(importer, source,
                     push_zone(importer, target.direction() * target.nonzero("speed", 1000)));
  add_jump_pad(importer, source, target.point("origin"),
               importer.target_of(target).point("origin"));
}

Volumes required_volumes(const Entity& trigger) {
  Volumes volumes;
  for (const Brush& brush : trigger.brushes) {
    std::optional<Polyhedron> polyhedron = polyhedron_of(brush);
    if (polyhedron && brush.contents != Contents::origin)
      volumes.push_back(std::move(polyhedron->corners));
  }
  if (volumes.empty()) throw Error("it has no volume");
  return volumes;
}

Box box_of(const Volumes& volumes) {
  Box box;
  for (const std::vector<Point>& corners : volumes) {
    for (const Point corner : corners) box.add(corner);
  }
  return box;
}

std::optional<int32_t> spawn_team(const Entity& entity) {
  static const std::map<std::string, int32_t> teams{
      {"info_player_deathmatch", -1}, {"info_player_start", -1}, {"team_ctf_redplayer", 0},
      {"team_ctf_redspawn", 0},       {"info_player_team1", 0},  {"team_ctf_blueplayer", 1},
      {"team_ctf_bluespawn", 1},      {"info_player_team2", 1}};
  const auto team = teams.find(entity.kind());
  return team != teams.end() ? std::optional(team->second) : std::nullopt;
}

bool add_spawn_point(Importer& importer, const Entity& entity) {
  const std::optional<int32_t> team = spawn_team(entity);
  if (team) importer.add_spawn(feet_at(importer, entity), entity.yaw(), *team);
  return team.has_value();
}

bool add_trigger(Importer& importer, const Entity& entity) {
  static const Converters converters{{"trigger_push", add_push},
                                     {"trigger_hurt", add_hurt},
                                     {"trigger_teleport", add_teleporter},
                                     {"misc_teleporter", add_teleporter_pad}};
  return convert(converters, importer, entity);
}

void add_lava_and_slime(Importer& importer, const Entity& entity) {
  for (const Brush& brush : entity.brushes) {
    if (brush.contents != Contents::lava && brush.contents != Contents::slime) continue;
    // The game's damage for a player who is in up to the waist.
    const Json zone = hurt_zone(brush.contents == Contents::lava ? 60 : 20, 0.7);
    add_brush_zone(importer, brush, zone);
    importer.leave_out("swimming in a brush of lava or slime");
  }
}

void add_water_and_ladders(Importer& importer, const Entity& entity) {
  for (const Brush& brush : entity.brushes) {
    try {
      if (brush.contents == Contents::water) add_brush_zone(importer, brush, {{"kind", "water"}});
      if (brush.is_ladder && importer.game() == Game::quake2) add_ladder(importer, brush);
    } catch (const Error& error) {
      importer.leave_out(std::string("brushes of water or ladders (") + error.what() + ")");
    }
  }
}

}  // namespace fpssim::quake
