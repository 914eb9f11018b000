

#include "runtime/sense/goal_route.hpp"

#include "runtime/sim/space/navmeshes.hpp"
#include "runtime/sim/space/objects.hpp"

namespace fpssim {
namespace {

std::optional<GoalRoute> measure_route(const SimView& sim, const Navmesh& navmesh, Vec3 start,
                                       Vec3 goal) {
  constexpr int most_stretches = 256;
  std::array<Vec3, 128> corners;
  GoalRoute route{.goal = goal};
  Vec3 at = start;
  for (int stretch = 0; stretch < most_stretches; ++stretch) {
    const FoundRoute found = sim.scratch.routes.find(navmesh, at, goal, corners);
    if (found.count == 0 && stretch == 0) return std::nullopt;
    for (uint32_t i = 0; i < found.count; ++i) {
      if (route.direction == Vec3{}) route.direction = normalized(corners[i] - start);
      route.distance += distance(std::exchange(at, corners[i]), corners[i]);
    }
    route.complete = found.complete;
    if (!found.truncated) break;
  }
  route.distance += distance(at, goal);
  return route;
}

}  // namespace

std::optional<GoalRoute> route_to(const SimView& sim, uint32_t slot, Vec3 goal) {
  const Navmesh* navmesh = navmesh_of(sim, slot);
  if (navmesh == nullptr) return std::nullopt;
  return measure_route(sim, *navmesh, sim.actor(slot).motion.position, goal);
}

std::optional<GoalRoute> route_to_goal(const SimView& sim, uint32_t slot, Vec3 start) {
  const Actor& actor = sim.actor(slot);
  const Navmesh* navmesh = navmesh_of(sim, slot);
  std::optional<GoalRoute> best;
  for (const ZoneSpec& zone : sim.objects().zones) {
    if (zone.params.kind != ZoneKind::goal || !sim.is_enabled(zone) || navmesh == nullptr ||
        !notices(zone.params, actor.team, sim.params(slot).body.layers))
      continue;
    const Vec3 goal = zone_position(sim, zone) + underside(zone.bounds);
    const auto route = measure_route(sim, *navmesh, start, goal);
    if (route && (!best || std::pair(!route->complete, route->distance) <
                               std::pair(!best->complete, best->distance)))
      best = route;
  }
  return best;
}

}  // namespace fpssim
