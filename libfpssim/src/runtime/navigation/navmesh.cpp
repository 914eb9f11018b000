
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

// Whether something too high to step over stands between a spot on the mesh and feet beside it.
bool is_walled_off(const Navmesh& navmesh, Vec3 spot, Vec3 feet) {
  // Feet may touch a wall.
  constexpr float slack = 0.01F;
  const Vec3 way = horizontal(feet - spot) * navmesh.cell_size;
  if (length_squared(way) <= square(slack)) return false;
  const Vec3 knee = navmesh.from_cells({spot.x, spot.y, max(spot.z, feet.z)}) +
                    vertical(navmesh.body.max_step_height + slack);
  return navmesh.level.blocks(knee, normalized(way), length(way) - slack,
                              navmesh.body.collision_mask);
}

float distance_squared(const Bounds& bounds, Vec3 point) {
  return length_squared(point - min(max(point, bounds.low), bounds.high));
}

// `best` itself, unless the group has a spot that is nearer to `point`.
NavPoint nearest_in(const PolygonGroup& group, std::span<const Polygon> polygons, Vec3 point,
                    NavPoint best) {
  float least = length_squared(best.point - point);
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

Vec3 Navmesh::on_floor(Vec3 point) const {
  const float error = height_band(body);
  const auto hit = level.raycast(point + vertical(error), -unit_z, 2 * error, body.collision_mask);
  return hit ? point + vertical(error - hit->distance) : point;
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
    const bool is_better = fit < least || (best && fit == least && index < best->polygon);
    if (!is_better || is_walled_off(*this, point, feet)) return;
    least = fit;
    best = {index, point};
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

std::optional<NavPoint> Navmesh::nearest(Vec3 point) const {
  if (polygons.empty()) return std::nullopt;
  NavPoint best{0, nearest_point(polygons[0], point)};
  for (const uint32_t component : largest_first)
    best = nearest_in(components[component], polygons, point, best);
  return best;
}

NavPoint Navmesh::nearest_reachable(const NavPoint& start, Vec3 point, bool by_links) const {
  const PolygonGroup& group =
      by_links ? components[component_of(start.polygon)] : regions[region_of[start.polygon]];
  return nearest_in(group, polygons, point, start);
}

}  // namespace fpssim
