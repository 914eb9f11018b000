

#include "runtime/navigation/route_finder.hpp"

#include <algorithm>

#include "runtime/navigation/detour_mesh.hpp"
#include "runtime/navigation/funnel.hpp"

namespace fpssim {
namespace {

// Whether feet are farther below a spot than the error in its height explains.
bool is_beneath(const Navmesh& navmesh, const NavPoint& spot, Vec3 feet) {
  return navmesh.from_cells(spot.point).z - feet.z >
         height_band(navmesh.body) + 3 * navmesh.cell_size;
}

// Whether someone at `spot` can go on to `goal`, which may be `max_gap` metres beside it.
bool leads_to(const Navmesh& navmesh, const NavPoint& spot, Vec3 goal, float max_gap) {
  const Vec3 offset = (navmesh.to_cells(goal) - spot.point) * navmesh.cell_size;
  const float gap = length(horizontal(offset));
  if (gap > max_gap || is_beneath(navmesh, spot, goal)) return false;
  // High above the mesh is in the air, but high and beside it is on top of something.
  return gap == 0 || offset.z <= navmesh.body.height;
}

void add_corner(FoundRoute& route, std::span<Vec3> corners, Vec3 corner) {
  route.truncated = route.count == corners.size();
  if (!route.truncated) corners[route.count++] = corner;
}

}  // namespace

// A search takes at most one node for each polygon, so the pool's size never shows in a route.
RouteFinder::RouteFinder(NavmeshSize most, Arena& arena)
    : capacity_(static_cast<int>(std::clamp(most.polygons, 64U, max_detour_polygons)) + 2),
      query_(arena.detour_query(capacity_)),
      corridor_(arena.raw_array<uint32_t>(capacity_)),
      points_(arena.raw_array<float>(size_t{3} * capacity_)),
      entered_(arena.raw_array<uint32_t>(capacity_)),
      links_({std::max(most.polygons, 64U) + 2, most.links}, arena) {}

// The number of points on a taut string between two connected spots, its ends included.
int RouteFinder::search(const DetourMesh& detour, const NavPoint& from, const NavPoint& to) {
  const std::array<float, 3> start = detour.rounded(from.point);
  const std::array<float, 3> goal = detour.rounded(to.point);
  int length = 0;
  int count = 0;
  const DetourPart& whole = detour.parts[0];
  query_.init(whole.navmesh, capacity_);
  query_.findPath(whole.reference(from.polygon), whole.reference(to.polygon), start.data(),
                  goal.data(), &detour.filter, corridor_.data(), &length, capacity_);
  query_.findStraightPath(start.data(), goal.data(), corridor_.data(), length, points_.data(),
                          nullptr, entered_.data(), &count, capacity_);
  return count;
}

// Only for inner points, which are vertices; the ends are projected inexactly.
NavPoint RouteFinder::corner(const Navmesh& navmesh, int index) const {
  const uint32_t polygon = navmesh.detour.parts[0].polygon(entered_[index]);
  const Vec3 point{points_[3 * index], points_[3 * index + 2], 0};
  return {polygon, {point.x, point.y, height_at(navmesh.polygons[polygon], point)}};
}

// The search measures between the middles of edges, so beside a large polygon its corridor bends
// for no reason. A corner is kept only if the next cannot be seen without it.
void RouteFinder::add_inner_corners(const Navmesh& navmesh, NavPoint from, const NavPoint& to,
                                    FoundRoute& route, std::span<Vec3> corners) {
  if (route.truncated || navmesh.is_in_sight(from, to)) return;
  int index = 0;
  const int last = navmesh.detour.can_search ? search(navmesh.detour, from, to) - 1 : 0;
  if (!navmesh.detour.can_search) links_.find_walk(navmesh, to, from);
  const auto bend_after = [&](const NavPoint& spot) -> std::optional<NavPoint> {
    if (!navmesh.detour.can_search) return first_bend(navmesh, links_, spot, to);
    return ++index < last ? std::optional(corner(navmesh, index)) : std::nullopt;
  };
  for (std::optional<NavPoint> next = bend_after(from); next && !route.truncated;) {
    const NavPoint bend = *next;
    next = bend_after(bend);
    if (navmesh.is_in_sight(from, next.value_or(to))) continue;
    from = bend;
    add_corner(route, corners, navmesh.from_cells(from.point));
  }
}

// Along the links that were last found, all but the end.
void RouteFinder::add_legs(const Navmesh& navmesh, NavPoint from, const NavPoint& to,
                           bool stops_at_link, FoundRoute& route, std::span<Vec3> corners) {
  for (const uint32_t number : links_.links()) {
    const Link& link = navmesh.links.at(number);
    add_inner_corners(navmesh, from, {link.from, navmesh.to_cells(link.start)}, route, corners);
    add_corner(route, corners, link.start);
    if (route.truncated) return;
    if (stops_at_link) {
      route.link = number;
      route.truncated = true;
      return;
    }
    add_corner(route, corners, link.end);
    from = {link.to, navmesh.to_cells(link.end)};
  }
  add_inner_corners(navmesh, from, to, route, corners);
}

FoundRoute RouteFinder::find(const Navmesh& navmesh, Vec3 start, Vec3 goal, std::span<Vec3> corners,
                             const RouteOptions& options) {
  const std::optional<NavPoint> from = navmesh.locate(navmesh.to_cells(start));
  if (!from) return {};
  const std::optional<NavPoint> floor = navmesh.locate(navmesh.to_cells(goal));
  // As far as erosion, rounding to cells and straightened outlines can leave a body off the mesh.
  const float max_gap = navmesh.body.radius + 3 * navmesh.cell_size;
  FoundRoute route;
  const auto reaches = [&](const NavPoint& spot) {
    return links_.find(navmesh, *from, spot, options.links);
  };
  route.complete = floor && !is_beneath(navmesh, *from, start) &&
                   leads_to(navmesh, *floor, goal, max_gap) && reaches(*floor);
  NavPoint to =
      route.complete ? *floor : navmesh.nearest_reachable(*from, navmesh.to_cells(goal), true);
  if (!route.complete && !reaches(to))
    to = navmesh.nearest_reachable(*from, navmesh.to_cells(goal), false);
  add_legs(navmesh, *from, to, options.stops_at_link, route, corners);
  if (!route.truncated)
    add_corner(route, corners, route.complete ? goal : navmesh.from_cells(to.point));
  return route;
}

bool RouteFinder::is_straight_walk(const Navmesh& navmesh, Vec3 start, Vec3 goal) {
  const std::optional<NavPoint> from = navmesh.locate(navmesh.to_cells(start));
  const std::optional<NavPoint> to = navmesh.locate(navmesh.to_cells(goal));
  return from && to && leads_to(navmesh, *to, goal, navmesh.body.radius) &&
         navmesh.is_in_sight(*from, *to);
}

}  // namespace fpssim
