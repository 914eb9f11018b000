#include "navigation/route_finder.hpp"

#include <algorithm>
#include <new>

#include "io/error.hpp"
#include "navigation/detour_mesh.hpp"

namespace fpssim {
namespace {

// Whether someone at `spot` can go on to `goal`, which may be `max_gap` metres beside it.
bool leads_to(const Navmesh& navmesh, const Spot& spot, Vec3 goal, float max_gap) {
  const PolygonMesh& mesh = navmesh.mesh();
  const Vec3 offset = (navmesh.to_cells(goal) - spot.point) * mesh.cell_size;
  const float gap = length(horizontal(offset));
  if (gap > max_gap || offset.z < -height_band(mesh.body) - 3 * mesh.cell_size) return false;
  // High above the mesh is in the air, but high and beside it is on top of something.
  return gap == 0 || offset.z <= mesh.body.height;
}

void add_corner(FoundRoute& route, std::span<Vec3> corners, Vec3 corner) {
  route.truncated = route.count == corners.size();
  if (!route.truncated) corners[route.count++] = corner;
}

}  // namespace

struct RouteFinder::Memory {
  // A search takes at most one node for each polygon, so the pool's size never shows in a route.
  explicit Memory(uint32_t max_polygons)
      : capacity(static_cast<int>(std::clamp(max_polygons, 64U, max_navmesh_polygons)) + 2),
        corridor(capacity),
        points(size_t{3} * capacity),
        entered(capacity),
        links(capacity) {
    if (dtStatusFailed(query.init(nullptr, capacity))) throw std::bad_alloc();
  }

  // The number of points on a taut string between two connected spots, its ends included.
  int search(const DetourMesh& detour, const Spot& from, const Spot& to) {
    const std::array<float, 3> start = detour.rounded(from.point);
    const std::array<float, 3> goal = detour.rounded(to.point);
    int length = 0;
    int count = 0;
    query.init(&detour.navmesh(), capacity);
    query.findPath(detour.reference(from.polygon), detour.reference(to.polygon), start.data(),
                   goal.data(), &detour.filter(), corridor.data(), &length, capacity);
    query.findStraightPath(start.data(), goal.data(), corridor.data(), length, points.data(),
                           nullptr, entered.data(), &count, capacity);
    return count;
  }

  // Only for inner points, which are vertices; the ends are projected inexactly.
  Spot corner(const Navmesh& navmesh, int index) const {
    const uint32_t polygon = navmesh.detour().polygon(entered[index]);
    const Vec3 point{points[3 * index], points[3 * index + 2], 0};
    return {polygon, {point.x, point.y, height_at(navmesh.polygons()[polygon], point)}};
  }

  // The search measures between the middles of edges, so beside a large polygon its corridor bends
  // for no reason. A corner is kept only if the next cannot be seen without it.
  void add_inner_corners(const Navmesh& navmesh, Spot from, const Spot& to, FoundRoute& route,
                         std::span<Vec3> corners) {
    if (route.truncated || navmesh.is_in_sight(from, to)) return;
    const int last = search(navmesh.detour(), from, to) - 1;
    for (int i = 1; i < last && !route.truncated; ++i) {
      if (navmesh.is_in_sight(from, i + 1 == last ? to : corner(navmesh, i + 1))) continue;
      from = corner(navmesh, i);
      add_corner(route, corners, navmesh.from_cells(from.point));
    }
  }

  // Along the links that were last found, all but the end.
  void add_legs(const Navmesh& navmesh, Spot from, const Spot& to, bool stops_at_link,
                FoundRoute& route, std::span<Vec3> corners) {
    for (const uint32_t number : links.links()) {
      const Link& link = navmesh.links().at(number);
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

  int capacity;
  dtNavMeshQuery query;
  std::vector<dtPolyRef> corridor;
  std::vector<float> points;
  std::vector<dtPolyRef> entered;  // the polygon that the route enters at each point
  LinkSearch links;
};

RouteFinder::RouteFinder(uint32_t max_polygons) : memory_(std::make_unique<Memory>(max_polygons)) {}

RouteFinder::RouteFinder(RouteFinder&& other) noexcept = default;
RouteFinder& RouteFinder::operator=(RouteFinder&& other) noexcept = default;
RouteFinder::~RouteFinder() = default;

FoundRoute RouteFinder::find(const Navmesh& navmesh, Vec3 start, Vec3 goal, std::span<Vec3> corners,
                             const RouteOptions& options) {
  if (navmesh.polygon_count() + 2 > memory_->corridor.size()) {
    throw Error("the navmesh has more polygons than the route finder was made for",
                Fault::capacity);
  }
  const std::optional<Spot> from = navmesh.locate(navmesh.to_cells(start));
  if (!from) return {};
  const std::optional<Spot> floor = navmesh.locate(navmesh.to_cells(goal));
  // As far as erosion, rounding to cells and straightened outlines can leave a body off the mesh.
  const float max_gap = navmesh.mesh().body.radius + 3 * navmesh.mesh().cell_size;
  FoundRoute route;
  const auto reaches = [&](const Spot& spot) {
    return memory_->links.find(navmesh, *from, spot, options.links);
  };
  route.complete = floor && leads_to(navmesh, *floor, goal, max_gap) && reaches(*floor);
  Spot to =
      route.complete ? *floor : navmesh.nearest_reachable(*from, navmesh.to_cells(goal), true);
  if (!route.complete && !reaches(to))
    to = navmesh.nearest_reachable(*from, navmesh.to_cells(goal), false);
  memory_->add_legs(navmesh, *from, to, options.stops_at_link, route, corners);
  if (!route.truncated)
    add_corner(route, corners, route.complete ? goal : navmesh.from_cells(to.point));
  return route;
}

bool RouteFinder::is_straight_walk(const Navmesh& navmesh, Vec3 start, Vec3 goal) {
  const std::optional<Spot> from = navmesh.locate(navmesh.to_cells(start));
  const std::optional<Spot> to = navmesh.locate(navmesh.to_cells(goal));
  return from && to && leads_to(navmesh, *to, goal, navmesh.mesh().body.radius) &&
         navmesh.is_in_sight(*from, *to);
}

}  // namespace fpssim
