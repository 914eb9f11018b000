
#include "runtime/navigation/navmesh.hpp"

#include <algorithm>
#include <limits>

namespace fpssim {
namespace {

// How badly a floor fits feet that are `offset` away from it. Feet are often well above their
// floor, less often beside it, and below it only by the error in its height.
float misfit(Vec3 offset, float height_error) {
  return 3 * length(horizontal(offset)) + std::abs(offset.z) +
         16 * max(-offset.z - height_error, 0);
}

float distance_squared(const Bounds& bounds, Vec3 point) {
  return length_squared(point - min(max(point, bounds.low), bounds.high));
}

}  // namespace

std::optional<uint32_t> Navmesh::component_at(Vec3 feet) const {
  const std::optional<NavPoint> spot = locate(to_cells(feet));
  return spot ? std::optional(component_of(spot->polygon)) : std::nullopt;
}

Vec3 Navmesh::random_point_in(uint32_t component, Random& random) const {
  const std::span<const double> areas = components[component].area_so_far;
  const auto chosen =
      std::upper_bound(areas.begin(), areas.end() - 1, areas.back() * random.unit());
  const Polygon& polygon = polygons[components[component].polygons[chosen - areas.begin()]];
  return from_cells(fpssim::random_point(polygon, random));
}

std::optional<Vec3> Navmesh::random_point(Random& random, Vec3 near) const {
  const std::optional<uint32_t> component = component_at(near);
  return component ? std::optional(random_point_in(*component, random)) : std::nullopt;
}

std::optional<NavPoint> Navmesh::locate(Vec3 feet) const {
  if (polygons.empty()) return std::nullopt;
  const float reach = max((body.radius + 1) / cell_size, 4);
  const float height_error = height_band(body) / cell_size;
  // On coarse cells, a slope is recorded well above where it is.
  const float highest = feet.z + body.height / cell_size + 2;
  std::optional<NavPoint> best;
  float least = std::numeric_limits<float>::max();
  const auto consider = [&](uint32_t index) {
    const Vec3 point = nearest_point(polygons[index], feet);
    if (point.z > highest || length_squared(horizontal(feet - point)) > square(reach)) return;
    const float fit = misfit(feet - point, height_error);
    if (fit < least || (best && fit == least && index < best->polygon)) {
      least = fit;
      best = {index, point};
    }
  };
  // A close fit rules out every polygon farther off than that, which is nearly all of them.
  detour.for_polygons_near(feet, 1, consider);
  if (least > 3) detour.for_polygons_near(feet, min(least / 3, reach), consider);
  return best;
}

bool Navmesh::are_connected(const NavPoint& a, const NavPoint& b) const {
  return region_of[a.polygon] == region_of[b.polygon];
}

bool Navmesh::may_reach(const NavPoint& from, const NavPoint& to) const {
  return component_of(from.polygon) == component_of(to.polygon) ||
         depth_of[region_of[from.polygon]] < depth_of[region_of[to.polygon]];
}

bool Navmesh::is_in_sight(const NavPoint& from, const NavPoint& to) const {
  return fpssim::is_in_sight(polygons, from, to, height_band(body) / cell_size);
}

bool Navmesh::is_safe_trip(const NavPoint& from, const NavPoint& to) const {
  const uint32_t here = component_of(from.polygon);
  const uint32_t there = component_of(to.polygon);
  return there == here || there == components[here].roomiest;
}

NavPoint Navmesh::nearest_reachable(const NavPoint& start, Vec3 point, bool by_links) const {
  NavPoint best = start;
  float least = length_squared(start.point - point);
  const PolygonGroup& group =
      by_links ? components[component_of(start.polygon)] : regions[region_of[start.polygon]];
  for (size_t run = 0; run < group.runs.size(); ++run) {
    if (distance_squared(group.runs[run], point) >= least) continue;
    const std::span<const uint32_t> rest = group.polygons.subspan(run * PolygonGroup::run);
    for (const uint32_t index : rest.first(std::min(rest.size(), PolygonGroup::run))) {
      if (distance_squared(polygons[index].bounds, point) >= least) continue;
      const Vec3 candidate = nearest_point(polygons[index], point);
      if (length_squared(candidate - point) >= least) continue;
      least = length_squared(candidate - point);
      best = {index, candidate};
    }
  }
  return best;
}

}  // namespace fpssim
