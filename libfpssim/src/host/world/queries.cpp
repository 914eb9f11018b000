

#include "host/world/queries.hpp"

#include <algorithm>

#include "compiler/support/error.hpp"
#include "host/edit/lookup.hpp"
#include "host/world/route_legs.hpp"
#include "runtime/sense/object_views.hpp"
#include "runtime/sense/shape_queries.hpp"
#include "runtime/sense/views.hpp"
#include "runtime/sim/ai/world_obstacles.hpp"
#include "runtime/sim/space/media_queries.hpp"
#include "runtime/sim/space/navmeshes.hpp"
#include "runtime/sim/space/trace.hpp"

namespace fpssim {
namespace {

Vec3 checked_point(const SimView& sim, WorldPoint point, const char* what) {
  for (const double coordinate : {point.x, point.y, point.z}) {
    if (!(std::fabs(coordinate) <= 10 * max_coordinate)) {
      throw Error(std::string(what) + " must be finite and within 100 km of the origin");
    }
  }
  return sim.local(point);
}

Vec3 checked_direction(WorldPoint direction) {
  const auto [x, y, z] = direction;
  const double largest = std::max({std::fabs(x), std::fabs(y), std::fabs(z)});
  if (!std::isfinite(x) || !std::isfinite(y) || !std::isfinite(z) || largest == 0) {
    throw Error("a direction must be finite and not zero");
  }
  const WorldPoint scaled{x / largest, y / largest, z / largest};
  const double size = std::sqrt(scaled.x * scaled.x + scaled.y * scaled.y + scaled.z * scaled.z);
  return to_local({scaled.x / size, scaled.y / size, scaled.z / size}, {});
}

float checked_distance(double distance) {
  if (!(distance >= 0)) throw Error("max_distance must be a number from 0");
  return static_cast<float>(std::min(distance, 100 * max_coordinate));
}

float checked_length(float value, const char* what) {
  if (!(value >= 0 && value <= 10 * max_coordinate))
    throw Error(std::string(what) + " must be a number from 0 to 100 km");
  return value;
}

Capsule checked_capsule(Vec3 feet, float radius, float height) {
  if (checked_length(height, "a height") < 2 * checked_length(radius, "a radius")) {
    throw Error("a capsule's height must be at least twice its radius");
  }
  return {feet, radius, height};
}

Solid solid_of(const SimView& sim, const fps_shape& shape) {
  const Vec3 position = checked_point(
      sim, {shape.position[0], shape.position[1], shape.position[2]}, "a shape's position");
  switch (shape.kind) {
    case FPS_SHAPE_SPHERE: return {position, {}, {}, 0, checked_length(shape.radius, "a radius")};
    case FPS_SHAPE_CAPSULE:
      return capsule_solid(checked_capsule(position, shape.radius, shape.height));
    case FPS_SHAPE_CYLINDER:
      return cylinder_solid(position + vertical(0.5F * shape.height),
                            checked_length(shape.radius, "a radius"),
                            checked_length(shape.height, "a height"));
    case FPS_SHAPE_BOX:
      if (!std::isfinite(shape.yaw)) throw Error("a yaw must be finite");
      for (const float side : shape.size) checked_length(side, "a box's size");
      return box_solid(position, {shape.size[0], shape.size[1], shape.size[2]}, sin_cos(shape.yaw));
    default: throw Error("unknown kind of shape");
  }
}

const Navmesh& required_navmesh(const SimView& sim, uint32_t actor_id) {
  const Level& level = sim.level();
  if (level.navmeshes.empty()) throw Error(R"(the level has no navmesh: its "navmesh" is false)");
  return actor_id == 0 ? *level.navmeshes[0] : *navmesh_of(sim, require_actor(sim, actor_id));
}

// The floor under a point that is higher above it than any jump, and not in water.
std::optional<Vec3> floor_far_below(const SimView& sim, const Navmesh& navmesh,
                                    const Traveller& traveller, Vec3 point) {
  const std::optional<NavPoint> spot = navmesh.locate(navmesh.to_cells(point));
  if (!spot) return std::nullopt;
  const Vec3 floor = navmesh.on_floor(navmesh.from_cells(spot->point));
  if (point.z - floor.z <= 2 * navmesh.body.height) return std::nullopt;
  const Media media = media_in(sim, traveller.params, traveller.team, {point, point});
  return water_surface(media, point) ? std::nullopt : std::optional(floor);
}

struct Corners {
  std::vector<Vec3> points;
  bool complete;
};

Corners plan_route(const SimView& sim, const Navmesh& navmesh, uint32_t actor_id, Vec3 from,
                   Vec3 to, WithActors actors) {
  RouteOptions options;
  if (actor_id != 0) options.links = usable_links(sim, require_actor(sim, actor_id), navmesh);
  const Traveller traveller =
      actor_id == 0 ? default_traveller(sim) : traveller_of(sim, require_actor(sim, actor_id));
  const std::optional<Vec3> floor = floor_far_below(sim, navmesh, traveller, to);
  to = floor.value_or(to);
  const WorldObstacles around(sim, traveller, from, to, actors);
  std::vector<Vec3> corners(64);
  FoundRoute found = sim.scratch.planner.find(navmesh, around, from, to, corners, options);
  while (found.truncated && corners.size() <= 4 * size_t{navmesh.polygon_count()}) {
    corners.resize(corners.size() * 8);
    found = sim.scratch.planner.find(navmesh, around, from, to, corners, options);
  }
  corners.resize(found.count);
  return {std::move(corners), found.complete && !floor};
}

// Shut doors and heavy props are not in the navmesh, so each draw is tried.
Vec3 draw_reachable(const SimView& sim, const Navmesh& navmesh, uint32_t actor_id, Vec3 from,
                    uint32_t component, Random& random) {
  Corners route;
  for (int attempt = 0; attempt < 64; ++attempt) {
    const Vec3 point = navmesh.on_floor(navmesh.random_point_in(component, random));
    route = plan_route(sim, navmesh, actor_id, from, point, WithActors::no);
    if (route.complete) return point;
  }
  return navmesh.on_floor(route.points.empty() ? from : route.points.back());
}

}  // namespace

fps_hit query_ray(const SimView& sim, WorldPoint origin, WorldPoint direction, double max_distance,
                  uint32_t mask, uint32_t ignored_id) {
  const Ray ray{checked_point(sim, origin, "a ray's origin"), checked_direction(direction),
                checked_distance(max_distance)};
  const std::optional<TraceHit> strike = trace(sim, ray, {mask, ignored_id});
  return strike ? view_hit(sim, *strike) : fps_hit{};
}

void query_overlap(const SimView& sim, const fps_shape& shape, std::span<const WorldPoint> hull,
                   uint32_t mask, Sink<fps_overlap> found) {
  std::vector<Vec3> corners;
  for (const WorldPoint& point : hull)
    corners.push_back(checked_point(sim, point, "a hull's point"));
  if (shape.kind == FPS_SHAPE_HULL && corners.empty())
    throw Error("a hull needs at least one point");
  const Convex convex =
      shape.kind == FPS_SHAPE_HULL ? Convex{corners, {}} : Convex{{}, solid_of(sim, shape)};
  find_overlaps(sim, convex, mask, found);
}

fps_hit query_sweep(const SimView& sim, WorldPoint feet, float radius, float height,
                    WorldPoint direction, double max_distance, uint32_t mask, uint32_t ignored_id) {
  const Capsule start =
      checked_capsule(checked_point(sim, feet, "a sweep's start"), radius, height);
  if (radius < 0.001F) throw Error("a swept capsule's radius must be at least 1 mm; use a ray");
  const Vec3 way = checked_direction(direction);
  const float limit = min(checked_distance(max_distance), 6 * max_coordinate);
  return sweep(sim, start, way, limit, mask, ignored_id);
}

RouteAnswer query_route(const SimView& sim, WorldPoint start, WorldPoint goal, uint32_t actor_id) {
  const Vec3 from = checked_point(sim, start, "a route's start");
  const Vec3 to = checked_point(sim, goal, "a route's goal");
  const Navmesh& navmesh = required_navmesh(sim, actor_id);
  const auto [corners, complete] = plan_route(sim, navmesh, actor_id, from, to, WithActors::yes);
  RouteAnswer answer{{start}, complete};
  for (size_t i = 0; i < corners.size(); ++i) {
    answer.points.push_back(corners[i] == to ? goal : sim.world(corners[i]));
    answer.kinds.push_back(leg_kind(sim, navmesh, i == 0 ? from : corners[i - 1], corners[i]));
  }
  return answer;
}

std::optional<WorldPoint> query_nearest_point(const SimView& sim, WorldPoint point,
                                              uint32_t actor_id) {
  const Vec3 wanted = checked_point(sim, point, "a point");
  const Navmesh& navmesh = required_navmesh(sim, actor_id);
  const std::optional<NavPoint> spot = navmesh.nearest(navmesh.to_cells(wanted));
  if (!spot) return std::nullopt;
  return sim.world(navmesh.on_floor(navmesh.from_cells(spot->point)));
}

std::optional<WorldPoint> query_random_point(const SimView& sim, uint64_t seed,
                                             std::optional<WorldPoint> around, uint32_t actor_id) {
  const Navmesh& navmesh = required_navmesh(sim, actor_id);
  const Level& level = sim.level();
  std::optional<uint32_t> component;
  if (around) {
    component = navmesh.component_at(checked_point(sim, *around, "a point"));
  } else if (navmesh.polygon_count() != 0) {
    const std::span<const Spawn> spawns = sim.geometry().spawns;
    if (!spawns.empty()) {
      component = navmesh.component_at(spawns[0].position);
    } else if (sim.model.anchor) {
      component = navmesh.component_at(sim.actor(*sim.model.anchor).home);
    }
    const auto index = std::ranges::find(level.navmeshes, &navmesh) - level.navmeshes.begin();
    component = component.value_or(level.play_components[index]);
  }
  if (!component) return std::nullopt;
  Random random(seed);
  if (around)
    return sim.world(
        draw_reachable(sim, navmesh, actor_id, sim.local(*around), *component, random));
  return sim.world(navmesh.on_floor(navmesh.random_point_in(*component, random)));
}

std::vector<fps_object> list_objects(const SimView& sim) {
  std::vector<fps_object> views;
  views.reserve(count_of(sim.objects()));
  view_objects(sim, [&](const fps_object& view) { views.push_back(view); });
  std::ranges::sort(views, {}, &fps_object::id);
  return views;
}

}  // namespace fpssim
