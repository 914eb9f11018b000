#include "sense/queries.hpp"

#include <algorithm>

#include "io/error.hpp"
#include "sense/views.hpp"
#include "sim/link_following.hpp"
#include "sim/names.hpp"
#include "sim/route_following.hpp"

namespace fpssim {

Vec3 checked_point(const Sim& sim, WorldPoint point, const char* what) {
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

fps_hit query_ray(const Sim& sim, WorldPoint origin, WorldPoint direction, double max_distance,
                  uint32_t mask, uint32_t ignored_id) {
  const Ray ray{checked_point(sim, origin, "a ray's origin"), checked_direction(direction),
                checked_distance(max_distance)};
  const std::optional<Strike> strike = trace(sim, ray, {mask, ignored_id});
  return strike ? view_strike(sim, *strike) : fps_hit{};
}

RouteAnswer query_route(const Sim& sim, WorldPoint start, WorldPoint goal, uint32_t actor_id) {
  const Vec3 from = checked_point(sim, start, "a route's start");
  const Vec3 to = checked_point(sim, goal, "a route's goal");
  const Level& level = sim.level();
  if (level.navmeshes.empty()) throw Error(R"(the level has no navmesh: its "navmesh" is false)");
  const Navmesh& navmesh =
      actor_id == 0 ? *level.navmeshes[0] : *navmesh_of(sim, require_actor(sim, actor_id));

  std::vector<Vec3> corners(64);
  RouteOptions options;
  if (actor_id != 0) options.links.kinds = usable_links(sim, require_actor(sim, actor_id), navmesh);
  FoundRoute found = sim.scratch.routes.find(navmesh, from, to, corners, options);
  while (found.truncated && corners.size() <= 4 * size_t{navmesh.polygon_count()}) {
    corners.resize(corners.size() * 8);
    found = sim.scratch.routes.find(navmesh, from, to, corners, options);
  }
  RouteAnswer answer{{start}, found.complete};
  for (uint32_t i = 0; i < found.count; ++i)
    answer.points.push_back(corners[i] == to ? goal : sim.world(corners[i]));
  return answer;
}

}  // namespace fpssim
