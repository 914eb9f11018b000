// Spawn points, and the volumes that act on a player.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler/import/quake/quake_import.hpp"
#include "compiler/support/error.hpp"

namespace fpssim::quake {
namespace {

// More than any archetype's health is likely to be.
constexpr double lethal_damage = 1e6;

Point feet_at(Import& import, const Entity& entity) {
  const bool is_raised = entity.kind() == "info_teleport_destination";
  const Point origin = entity.point("origin") + up(is_raised ? 27 : 0);
  // The game lets a player appear a little way into the floor.
  return import.floor_under(origin + up(8), origin_height + 8).value_or(origin - up(origin_height));
}

Volumes required_volumes(const Entity& trigger) {
  Volumes volumes = volumes_of(trigger);
  if (volumes.empty()) throw Error("it has no volume");
  return volumes;
}

void add_zones(Import& import, const Entity& entity, const Json& zone) {
  for (const std::vector<Point>& corners : required_volumes(entity)) import.add_zone(zone, corners);
}

Json hurt_zone(double quake_damage, double interval) {
  const double damage = quake_damage >= 100 ? lethal_damage : quake_damage * health_scale;
  return {{"kind", "hurt"}, {"damage", damage}, {"interval", interval}};
}

Json teleport_zone(Import& import, const Entity& destination) {
  return {{"kind", "teleport"},
          {"target", import.json(feet_at(import, destination))},
          {"target_yaw", destination.yaw()}};
}

Json push_zone(const Import& import, Point velocity) {
  if (import.metres(length(velocity)) > 500) throw Error("it is too fast");
  return {{"kind", "launch"}, {"velocity", import.json(velocity)}};
}

// The game keeps up the starting speed for as long as the player touches the trigger, while a
// zone gives it once. This is how far that carries one who starts on the floor in the middle.
Point carry_through(Import& import, const Box& trigger, Point rise) {
  constexpr double half_width = 15;
  const Point size = trigger.size();
  const Point top = trigger.middle() + up(size.z / 2);
  double height = top.z - import.floor_under(top, size.z).value_or(trigger.low).z;
  const Point slant{rise.x / (2 * rise.z), rise.y / (2 * rise.z), 1};
  if (slant.x != 0) height = std::min(height, (size.x / 2 + half_width) / std::abs(slant.x));
  if (slant.y != 0) height = std::min(height, (size.y / 2 + half_width) / std::abs(slant.y));
  return slant * height;
}

// Every part of the trigger throws alike: as if from the middle of `from` to the top at `apex`.
void add_jump_pad(Import& import, const Entity& trigger, std::optional<Point> from, Point apex) {
  const Volumes volumes = required_volumes(trigger);
  const Box whole = box_of(volumes);
  Point rise = apex - from.value_or(whole.middle());
  if (rise.z < 0.01) throw Error("its target is not above it");
  rise = rise + carry_through(import, whole, rise);
  if (import.world(rise).z < 0.01) throw Error("it throws too low");
  for (const std::vector<Point>& corners : volumes) {
    const Point target = box_of(corners).middle() + rise;
    import.add_zone({{"kind", "launch"}, { "target", import.json(target) }}, corners);
  }
}

void add_push(Import& import, const Entity& entity) {
  if (import.game() == Game::quake3 || !entity.text("target").empty())
    return add_jump_pad(import, entity, {}, import.target_of(entity).point("origin"));
  const Point velocity = entity.direction() * (10 * entity.nonzero("speed", 1000));
  add_zones(import, entity, push_zone(import, velocity));
}

void add_hurt(Import& import, const Entity& entity) {
  constexpr uint32_t starts_off = 1;
  constexpr uint32_t slow = 16;
  const bool is_quake1 = import.game() == Game::quake1;
  if (!is_quake1 && entity.has_flag(starts_off)) throw Error("it starts switched off");
  const double damage = entity.nonzero("dmg", 5);
  if (damage < 0) throw Error("it heals");
  add_zones(import, entity, hurt_zone(damage, is_quake1 || entity.has_flag(slow) ? 1 : 0.1));
}

void add_teleporter(Import& import, const Entity& entity) {
  constexpr uint32_t spectators_only = 1;
  if (import.game() == Game::quake3 && entity.has_flag(spectators_only))
    throw Error("it is for spectators");
  add_zones(import, entity, teleport_zone(import, import.target_of(entity)));
}

// A plain trigger counts if what it fires moves or kills the player, or is a door.
bool add_relayed(Import& import, const Entity& trigger) {
  for (const Entity* target : import.targets_of(trigger)) {
    const std::string kind = target->kind();
    const bool aims = !target->text("target").empty();
    if (kind == "target_teleporter") {
      // One with no target of its own does nothing.
      if (!aims) continue;
      add_zones(import, trigger, teleport_zone(import, import.target_of(*target)));
    } else if (kind == "target_kill") {
      add_zones(import, trigger, hurt_zone(100, 0.1));
    } else if (kind == "target_push" && aims) {
      add_jump_pad(import, trigger, target->point("origin"),
                   import.target_of(*target).point("origin"));
    } else if (kind == "target_push") {
      add_zones(import, trigger,
                push_zone(import, target->direction() * target->nonzero("speed", 1000)));
    } else if (kind != "func_door") {
      continue;
    }
    return true;
  }
  return false;
}

// Quake II's is a point, with a small trigger over it.
void add_teleporter_pad(Import& import, const Entity& entity) {
  const Point middle = entity.point("origin") + up(16);
  import.add_zone(teleport_zone(import, import.target_of(entity)),
                  Box{middle, middle}.grown({8, 8, 8}).corners());
}

}  // namespace

bool is_plain_trigger(const Entity& entity) {
  return is_one_of(entity.kind(), {"trigger_multiple", "trigger_once"});
}

Volumes volumes_of(const Entity& trigger) {
  Volumes volumes;
  for (const Brush& brush : trigger.brushes) {
    std::optional<Polyhedron> polyhedron = polyhedron_of(brush);
    if (polyhedron && brush.contents != Contents::origin)
      volumes.push_back(std::move(polyhedron->corners));
  }
  return volumes;
}

Box box_of(const Volumes& volumes) {
  Box box;
  for (const std::vector<Point>& corners : volumes) {
    for (const Point corner : corners) box.add(corner);
  }
  return box;
}

bool add_spawn_point(Import& import, const Entity& entity) {
  static const std::map<std::string, int32_t> teams{
      {"info_player_deathmatch", -1}, {"info_player_start", -1}, {"team_ctf_redplayer", 0},
      {"team_ctf_redspawn", 0},       {"info_player_team1", 0},  {"team_ctf_blueplayer", 1},
      {"team_ctf_bluespawn", 1},      {"info_player_team2", 1}};
  const auto team = teams.find(entity.kind());
  if (team == teams.end()) return false;
  import.add_spawn(feet_at(import, entity), entity.yaw(), team->second);
  return true;
}

bool add_trigger(Import& import, const Entity& entity) {
  static const Converters converters{{"trigger_push", add_push},
                                     {"trigger_hurt", add_hurt},
                                     {"trigger_teleport", add_teleporter},
                                     {"misc_teleporter", add_teleporter_pad}};
  if (is_plain_trigger(entity)) return add_relayed(import, entity);
  return convert(converters, import, entity);
}

void add_liquids(Import& import, const Entity& entity) {
  for (const Brush& brush : entity.brushes) {
    if (brush.contents == Contents::water) import.leave_out("water brushes (nobody swims)");
    if (brush.contents != Contents::lava && brush.contents != Contents::slime) continue;
    // The game's damage for a player who is in up to the waist.
    const Json zone = hurt_zone(brush.contents == Contents::lava ? 60 : 20, 0.7);
    if (const auto polyhedron = polyhedron_of(brush)) import.add_zone(zone, polyhedron->corners);
  }
}

}  // namespace fpssim::quake
