// Doors, lifts, trains and bobbing platforms.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler/import/quake/quake_import.hpp"
#include "compiler/support/error.hpp"

namespace fpssim::quake {
namespace {

struct Body {
  std::vector<Facet> facets;
  Box box;
};

// A platform has no clips, so a mover's become solid.
Body body_of(Import& import, const Entity& entity) {
  Body body;
  const auto append = [&](const std::vector<Facet>& facets) {
    import.take_moving_facets(facets.size());
    body.facets.insert(body.facets.end(), facets.begin(), facets.end());
  };
  for (const Brush& brush : entity.brushes) {
    const auto polyhedron = blocks(brush.contents) ? polyhedron_of(brush) : std::nullopt;
    if (polyhedron) append(facets_of(*polyhedron));
  }
  for (const Patch& patch : entity.patches) {
    if (blocks(patch.contents)) append(facets_of(patch));
  }
  const auto has_area = [&](const Facet& f) {
    return import.metres(import.metres(length(cross(f[1] - f[0], f[2] - f[0])))) > 1e-3;
  };
  if (std::ranges::none_of(body.facets, has_area)) throw Error("nothing of it is solid");
  for (const Facet& facet : body.facets) {
    for (const Point corner : facet) body.box.add(corner);
  }
  return body;
}

struct Travel {
  Point start;                   // from where the map shows it
  std::vector<Point> waypoints;  // from the start
  double speed = 0;
  double wait = 0;
};

void add_platform(Import& import, const Body& body, const Travel& travel, Json platform) {
  const auto is_away = [&](Point offset) { return import.metres(length(offset)) > 0.001; };
  if (std::ranges::none_of(travel.waypoints, is_away)) throw Error("it does not move");
  Json mesh{{"layers", import.layers()}};
  for (size_t i = 0; i < body.facets.size(); ++i) {
    for (const Point corner : body.facets[i])
      mesh["vertices"].push_back(import.json(corner + travel.start));
    mesh["triangles"].push_back({3 * i, 3 * i + 1, 3 * i + 2});
  }
  platform["meshes"].push_back(std::move(mesh));
  for (const Point offset : travel.waypoints) platform["waypoints"].push_back(import.json(offset));
  platform["speed"] = std::clamp(import.metres(std::abs(travel.speed)), 0.01, 100.0);
  platform["wait"] = travel.wait < 0 ? longest_wait : std::min(travel.wait, longest_wait);
  import.add("platforms", platform);
}

void add_lift(Import& import, const Entity& entity) {
  const Body body = body_of(import, entity);
  const bool is_quake3 = import.game() == Game::quake3;
  const double height = entity.nonzero("height", body.box.size().z - entity.number("lip", 8));
  const double speed = entity.nonzero("speed", is_quake3 ? 200 : 150);
  add_platform(import, body, {up(-height), {up(height)}, speed, 1}, {{"trigger", "stand"}});
}

// At an even speed, where the game's follows a sine.
void add_bobbing(Import& import, const Entity& entity) {
  const Point axis = entity.has_flag(1)   ? Point{1, 0, 0}
                     : entity.has_flag(2) ? Point{0, 1, 0}
                                          : up(1);
  const double reach = entity.number("height", 32);
  const double speed = 4 * reach / entity.nonzero("speed", 4);
  add_platform(import, body_of(import, entity), {{}, {axis * reach, axis * -reach}, speed},
               {{"path", "loop"}});
}

void add_train(Import& import, const Entity& entity) {
  constexpr size_t max_corners = 256;
  const Body body = body_of(import, entity);
  const Entity& first = import.target_of(entity);
  const Point pivot = import.game() == Game::quake3 ? entity.point("origin") : body.box.low;
  Travel travel{
      first.point("origin") - pivot, {}, entity.nonzero("speed", 100), first.number("wait", 0)};
  for (const Entity* at = &import.target_of(first); at != &first; at = &import.target_of(*at)) {
    if (travel.waypoints.size() == max_corners) throw Error("its path does not come back");
    travel.waypoints.push_back(at->point("origin") - first.point("origin"));
  }
  add_platform(import, body, travel, {{"path", "loop"}});
}

struct Door {
  const Entity* entity;
  Body body;
  Travel travel;
  size_t team;  // the index of the first door that opens with it
};

Door door_of(Import& import, const Entity& entity, size_t index) {
  const bool is_quake3 = import.game() == Game::quake3;
  Body body = body_of(import, entity);
  const Point way = entity.direction();
  const double size = dot({std::abs(way.x), std::abs(way.y), std::abs(way.z)}, body.box.size());
  const Point open = way * (size - entity.number("lip", 8));
  Travel travel{{},
                {open},
                entity.nonzero("speed", is_quake3 ? 400 : 100),
                entity.nonzero("wait", is_quake3 ? 2 : 3)};
  constexpr uint32_t starts_open = 1;
  if (entity.has_flag(starts_open)) {
    // Shutting in the face of whoever comes would bar the way for good.
    if (!entity.text("targetname").empty() && import.trigger_of(entity) == nullptr)
      throw Error("it starts open, and no trigger shuts it");
    travel.start = open;
    travel.waypoints = {Point{} - open};
  }
  return {&entity, std::move(body), std::move(travel), index};
}

bool open_together(const Door& a, const Door& b, Game game) {
  constexpr uint32_t unlinked = 4;
  if (game != Game::quake1)
    return !a.entity->text("team").empty() && a.entity->text("team") == b.entity->text("team");
  return !a.entity->has_flag(unlinked) && !b.entity->has_flag(unlinked) &&
         a.body.box.grown({1, 1, 1}).touches(b.body.box);
}

// That of a trigger which fires the doors, or else the space before and behind them.
Box sensor_for(Import& import, std::span<const Door> doors, size_t team) {
  const Entity& leader = *doors[team].entity;
  if (const Box* trigger = import.trigger_of(leader)) return *trigger;
  if (!leader.text("targetname").empty() || leader.number("health", 0) > 0)
    import.leave_out("buttons and shots that open doors (these open for whoever comes)");
  Box box;
  for (const Door& door : doors) {
    if (door.team != team) continue;
    box.add(door.body.box.low);
    box.add(door.body.box.high);
  }
  if (import.game() != Game::quake3) return box.grown({60, 60, 8});
  const auto [x, y, z] = box.size();
  if (z < std::min(x, y)) return box.grown(up(120));
  return box.grown(x <= y ? Point{120, 0, 0} : Point{0, 120, 0});
}

}  // namespace

bool barely_moves(const Entity& entity) {
  const double reach = parse_number(entity.text("height")).value_or(32);
  return entity.kind() == "func_bobbing" && std::abs(reach) <= 8;
}

bool add_mover(Import& import, const Entity& entity) {
  static const Converters converters{
      {"func_plat", add_lift}, {"func_bobbing", add_bobbing}, {"func_train", add_train}};
  return convert(converters, import, entity);
}

void add_doors(Import& import, std::span<const Entity* const> entities) {
  std::vector<Door> doors;
  for (const Entity* entity : entities) {
    import.unless_faulty(*entity, [&] {
      if (doors.size() == max_imported) throw Error("there are too many");
    Door door = door_of(import, *entity, doors.size());
    const auto partner = std::ranges::find_if(
        doors, [&](const Door& other) { return open_together(door, other, import.game()); });
    if (partner != doors.end()) door.team = partner->team;
    doors.push_back(std::move(door));
  });
}
std::vector<bool> has_sensor(doors.size());
for (const Door& door : doors) {
    import.unless_faulty(*door.entity, [&] {
      const std::string sensor = "door_sensor." + std::to_string(door.team);
    if (!has_sensor[door.team])
      import.add_zone({{ "name", sensor }}, sensor_for(import, doors, door.team).corners());
    has_sensor[door.team] = true;
    add_platform(import, door.body, door.travel, {{"zone", sensor}});
});
}  // namespace fpssim::quake
}

}  // namespace fpssim::quake
