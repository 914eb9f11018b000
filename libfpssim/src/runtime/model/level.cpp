#include "runtime/model/level.hpp"

#include <algorithm>

namespace fpssim {
namespace {

// Too large a navmesh only costs short cuts, while too small a one leads a body where it sticks.
float misfit(const NavBody& baked, const NavBody& body) {
  const auto cost = [](float spare) { return spare < 0 ? -100 * spare : spare; };
  return cost(baked.radius - body.radius) + cost(baked.height - body.height) +
         cost(body.max_step_height - baked.max_step_height) +
         cost((body.max_slope_angle - baked.max_slope_angle) / 90) +
         (baked.collision_mask == body.collision_mask ? 0 : 10.0F);
}

}  // namespace

const Navmesh* Level::navmesh_for(const NavBody& body) const {
  const auto best = std::ranges::min_element(
      navmeshes, {}, [&](const Navmesh* each) { return misfit(each->body, body); });
  return best == navmeshes.end() ? nullptr : *best;
}

bool is_in_a_hull(std::span<const Hull> hulls, const Convex& shape, uint32_t mask) {
  const Bounds box = bounds_of(shape);
  return std::any_of(hulls.begin(), hulls.end(), [&](const Hull& hull) {
    return (hull.layers & mask) != 0 && overlaps(hull.bounds, box) &&
           overlaps(Convex{hull.corners, {}}, shape);
  });
}

}  // namespace fpssim
