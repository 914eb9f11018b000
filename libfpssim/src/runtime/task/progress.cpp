
#include "runtime/task/progress.hpp"

#include <limits>

#include "runtime/sense/goal_route.hpp"
#include "runtime/sim/space/navmeshes.hpp"

namespace fpssim {
namespace {

// A metre of climbing counts as this many, so that a fall does not end near the floors above it.
constexpr float climb_cost = 3;

// The nearest point of the navmesh, among those that may lead to `goal` if there is one.
Vec3 way_back(const Navmesh& navmesh, Vec3 feet, const std::optional<NavPoint>& goal) {
  const Vec3 from = navmesh.to_cells(feet);
  Vec3 best = from;
  float least = std::numeric_limits<float>::max();
  for (uint32_t index = 0; index < navmesh.polygon_count(); ++index) {
    const Polygon& polygon = navmesh.polygons[index];
    if (distance_squared(polygon.bounds, {from, from}) >= least) continue;
    const NavPoint spot{index, nearest_point(polygon, from)};
    Vec3 way = spot.point - from;
    if (way.z > 0) way.z *= climb_cost;
    if (length_squared(way) >= least || (goal && !navmesh.may_reach(spot, *goal))) continue;
    least = length_squared(way);
    best = spot.point;
  }
  return navmesh.from_cells(best);
}

}  // namespace

float distance_to_go(const SimView& sim, uint32_t slot) {
  const Actor& actor = sim.actor(slot);
  const std::optional<GoalRoute> direct = route_to_goal(sim, slot);
  if (direct && direct->complete) return direct->distance;
  const Navmesh* navmesh = navmesh_of(sim, slot);
  if (navmesh == nullptr) return 0;

  // A partial route ends in a straight line, by which a pit would seem to be a short cut. It
  // counts only where the start has nothing better.
  const std::optional<GoalRoute> from_start = route_to_goal(sim, slot, actor.home);
  const std::optional<NavPoint> goal = from_start && from_start->complete
                                           ? navmesh->locate(navmesh->to_cells(from_start->goal))
                                           : std::nullopt;
  if (direct && !goal) return direct->distance;

  const Vec3 back = way_back(*navmesh, actor.motion.position, goal);
  const std::optional<GoalRoute> rest = route_to_goal(sim, slot, back);
  return rest ? distance(actor.motion.position, back) + rest->distance : 0;
}

}  // namespace fpssim
