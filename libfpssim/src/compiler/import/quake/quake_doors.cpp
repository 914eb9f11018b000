// Doors that slide or swing, and buttons that are shot, which move as doors do.
#include <algorithm>
#include <nlohmann/json.hpp>
#include <numbers>

#include "compiler/import/quake/quake_movers.hpp"
#include "compiler/import/quake/quake_wiring.hpp"
#include "runtime/math/functions.hpp"

namespace fpssim::quake {
namespace {

constexpr uint32_t starts_open = 1;
constexpr size_t max_swinging_facets = 2000;

struct Door {
  const Entity* entity;
  Body body;
  Travel travel = {};
  Json keys = Json::object();
  double seconds = 0;  // that it takes to open
};

void slide(const Importer& importer, Door& door) {
  const Entity& entity = *door.entity;
  const bool is_quake3 = importer.game() == Game::quake3;
  const bool is_button = entity.kind() == "func_button";
  const Point way = entity.direction();
  const double size =
      dot({std::abs(way.x), std::abs(way.y), std::abs(way.z)}, door.body.box.size());
  const double stroke = size - entity.number("lip", is_button ? 4 : 8);
  // A platform has to move, and a button still works if it does not.
  const Point open = way * (is_button && stroke == 0 ? 1 : stroke);
  door.travel = {{},
                 {open},
                 entity.nonzero("speed", is_button   ? 40
                                         : is_quake3 ? 400
                                                     : 100),
                 entity.nonzero("wait", is_button   ? 1
                                        : is_quake3 ? 2
                                                    : 3)};
  door.seconds = length(open) / std::abs(door.travel.speed);
  if (is_button || !entity.has_flag(starts_open)) return;
  door.travel.start = open;
  door.travel.waypoints = {Point{} - open};
}

void swing(const Importer& importer, Door& door) {
  constexpr uint32_t reverse = 2;
  constexpr uint32_t lying_axes = 64 | 128;
  const Entity& entity = *door.entity;
  if (entity.has_flag(lying_axes) || importer.world(up(1)).z == 0)
    throw Error("its axis is not upright");
  if (door.body.facets.size() > max_swinging_facets) throw Error("it has too many triangles");
  const double degrees = entity.nonzero("distance", 90) * (entity.has_flag(reverse) ? -1 : 1);
  if (std::abs(degrees) < 1 || std::abs(degrees) > 360) throw Error("its distance is out of range");
  const Point hinge = entity.point("origin");
  const auto turn = sin_cos(entity.has_flag(starts_open) ? static_cast<float>(degrees) : 0.0F);
  double reach = 0;
  for (Facet& facet : door.body.facets) {
    for (Point& corner : facet) {
      const auto [x, y, z] = corner - hinge;
      corner = hinge + Point{x * turn.cos - y * turn.sin, x * turn.sin + y * turn.cos, z};
      reach = std::max(reach, length({x, y, 0}));
    }
  }
  if (importer.metres(reach) > 99) throw Error("it is too far from its origin");
  const double speed = std::abs(entity.nonzero("speed", 100));  // degrees a second
  door.travel = {{}, {}, speed * reach * std::numbers::pi / 180, entity.nonzero("wait", 3)};
  door.keys = {{"hinge", importer.json(hinge)},
               {"swing", entity.has_flag(starts_open) ? -degrees : degrees}};
  door.seconds = std::abs(degrees) / speed;
}

Door door_of(Importer& importer, const Entity& entity) {
  // Shutting in the face of whoever comes would bar the way for good.
  if (is_door(entity) && entity.has_flag(starts_open) && !entity.text("targetname").empty() &&
      !importer.wiring.at.contains(&entity))
    throw Error("it starts open, and no trigger shuts it");
  Door door{&entity, body_of(importer, entity)};
  (entity.kind() == "func_door_rotating" ? swing : slide)(importer, door);
  return door;
}

bool open_together(const Door& a, const Door& b, Game game) {
  constexpr uint32_t unlinked = 4;
  if (!is_door(*a.entity) || !is_door(*b.entity)) return false;
  if (game != Game::quake1)
    return !a.entity->text("team").empty() && a.entity->text("team") == b.entity->text("team");
  return !a.entity->has_flag(unlinked) && !b.entity->has_flag(unlinked) &&
         a.body.box.grown({1, 1, 1}).touches(b.body.box);
}

using Team = std::vector<Door>;

std::vector<Team> teams_of(Importer& importer, std::span<const Entity* const> entities) {
  std::vector<Team> teams;
  size_t count = 0;
  for (const Entity* entity : entities) {
    if (!is_door(*entity) && !is_shot(*entity)) continue;
    importer.unless_faulty(*entity, [&] {
      if (++count > max_imported) throw Error("there are too many");
      Door door = door_of(importer, *entity);
      const auto is_partner = [&](const Door& other) {
        return open_together(door, other, importer.game());
      };
      const auto team = std::ranges::find_if(
          teams, [&](const Team& each) { return std::ranges::any_of(each, is_partner); });
      (team != teams.end() ? *team : teams.emplace_back()).push_back(std::move(door));
    });
  }
  return teams;
}

// The space before and behind the doors.
Box space_round(const Team& team, Game game) {
  Box box;
  for (const Door& door : team) {
    box.add(door.body.box.low);
    box.add(door.body.box.high);
  }
  if (game != Game::quake3) return box.grown({60, 60, 8});
  const auto [x, y, z] = box.size();
  if (z < std::min(x, y)) return box.grown(up(120));
  return box.grown(x <= y ? Point{120, 0, 0} : Point{0, 120, 0});
}

// Routes understand a door that a zone opens, so it has one if it is fired only from close by.
bool add_sensor(Importer& importer, const Team& team, const std::string& name) {
  std::vector<Firing> firings;
  for (const Door& door : team) {
    if (const auto found = importer.wiring.at.find(door.entity); found != importer.wiring.at.end())
      firings.insert(firings.end(), found->second.begin(), found->second.end());
  }
  if (firings.empty()) {
    if (!team[0].entity->text("targetname").empty())
      importer.leave_out("what opens a door (it opens for whoever comes)");
    importer.add_zone({{"name", name}}, space_round(team, importer.game()).corners());
    return true;
  }
  const Entity& source = *firings[0].source;
  const auto is_plain = [&](const Firing& each) {
    return each.source == &source && each.delay == 0;
  };
  if (!is_touched(source) || !std::ranges::all_of(firings, is_plain) ||
      !touch_box(source).touches(space_round(team, importer.game())) ||
      (fires_once(source) && team[0].travel.wait >= 0))
    return false;
  Json zone = zone_for(importer, source);
  zone["name"] = name;
  importer.add_zone(zone, touch_box(source).corners());
  return true;
}

void add_team(Importer& importer, const Team& team, size_t number) {
  const std::string sensor = "door_sensor." + std::to_string(number);
  const bool has_sensor = add_sensor(importer, team, sensor);
  Response response;
  std::vector<const Entity*> added;
  for (const Door& door : team) {
    importer.unless_faulty(*door.entity, [&] {
      const std::string name = importer.name_for("door", *door.entity);
      Json keys = door.keys;
      keys.update(has_sensor ? Json{{"zone", sensor}}
                             : Json{{"name", name}, {"trigger", "manual"}});
      Travel travel = door.travel;
      if (!has_sensor) travel.wait = 0;
      add_platform(importer, door.body, travel, keys);
      added.push_back(door.entity);
      if (has_sensor) return;
      response.now.push_back(statement("open", name));
      if (door.travel.wait < 0) return;
      response.later.push_back(statement("close", name));
      response.seconds = std::max(response.seconds, door.seconds + door.travel.wait);
    });
  }
  for (const Entity* entity : added) importer.wiring.responses[entity] = response;
}

}  // namespace

bool is_door(const Entity& entity) {
  return is_one_of(entity.kind(), {"func_door", "func_door_rotating"});
}

void add_doors(Importer& importer, std::span<const Entity* const> entities) {
  size_t doors = 0;
  for (const Team& team : teams_of(importer, entities)) {
    importer.unless_faulty(*team[0].entity, [&] { add_team(importer, team, doors); });
    doors += team.size();
  }
}

}  // namespace fpssim::quake
