#include "runtime/navigation/route_planner.hpp"

#include <algorithm>

namespace fpssim {
namespace {

Toll toll_of_leg(const Trip& trip, std::span<const RouteObstacle> obstacles, Vec3 from,
                 const Waypoint& to) {
  return to.link == no_link ? trip.toll_of_walk(obstacles, from, to.point)
                            : trip.toll_of_link(obstacles, trip.navmesh.links.at(to.link));
}

}  // namespace

RoutePlanner::RoutePlanner(RouteFinder& finder, NavmeshSize most, Arena& arena)
    : finder_(finder),
      search_(most, arena),
      plain_(arena.raw_array<Vec3>(size_t{4} * most.polygons + Outline::sides * most_obstacles)),
      route_(plain_.size(), arena),
      known_(most_obstacles, arena),
      listed_(4 * most_obstacles, arena) {}

void RoutePlanner::note_plain_route(const Navmesh& navmesh, std::span<const Vec3> corners) {
  route_.clear();
  std::span<const uint32_t> links = finder_.links();
  for (const Vec3 corner : corners) {
    const bool ends_link = !links.empty() && !route_.empty() &&
                           route_.back().point == navmesh.links.at(links[0]).start &&
                           corner == navmesh.links.at(links[0]).end;
    route_.push_back({corner, ends_link ? links[0] : no_link});
    if (ends_link) links = links.subspan(1);
  }
}

// Whether the route meets anything that it was not planned for.
bool RoutePlanner::note_obstacles(const Trip& trip) {
  bool is_surprised = false;
  Vec3 from = trip.start;
  for (const Waypoint& to : route_) {
    if (toll_of_leg(trip, {}, from, to).is_barred) return true;
    listed_.clear();
    trip.source.list_obstacles(from, to.point, listed_);
    for (const RouteObstacle& obstacle : listed_) {
      if (std::ranges::find(known_, obstacle.key, &RouteObstacle::key) != known_.end() ||
          toll_of_leg(trip, {&obstacle, 1}, from, to).is_free())
        continue;
      is_surprised = true;
      if (known_.size() < most_obstacles) known_.push_back(obstacle);
    }
    from = to.point;
  }
  return is_surprised;
}

float RoutePlanner::harm_on_route(const Trip& trip,
                                  std::span<const RouteObstacle> obstacles) const {
  float harm = 0;
  Vec3 from = trip.start;
  for (const Waypoint& to : route_)
    harm += toll_of_leg(trip, obstacles, std::exchange(from, to.point), to).harm;
  return harm;
}

// If the route would kill, the worst of the hazards that it enters is no longer to be crossed.
bool RoutePlanner::bar_deadly_hazard(const Trip& trip) {
  if (known_.empty() || harm_on_route(trip, known_) < 1) return false;
  float most = 0;
  RouteObstacle* worst = nullptr;
  for (RouteObstacle& obstacle : known_) {
    // From deep inside one, there is nothing better than to go on.
    if (obstacle.outline.exit_from(trip.start).depth >= rim_depth(trip.navmesh.body)) continue;
    const float harm = harm_on_route(trip, {&obstacle, 1});
    if (harm <= most) continue;
    most = harm;
    worst = &obstacle;
  }
  if (worst != nullptr) worst->harm.reset();
  return worst != nullptr;
}

void RoutePlanner::write(PlannedRoute& found, std::span<Vec3> corners, bool stops_at_link) const {
  found.count = 0;
  for (const Waypoint& waypoint : route_) {
    if (stops_at_link) found.link = waypoint.link;
    found.truncated = found.link != no_link || found.count == corners.size();
    if (found.truncated) return;
    corners[found.count++] = waypoint.point;
  }
}

bool RoutePlanner::is_free_walk(const Navmesh& navmesh, const ObstacleSource& source, Vec3 from,
                                Vec3 to) {
  if (!source.has_obstacles()) return true;
  listed_.clear();
  source.list_obstacles(from, to, listed_);
  return Trip{navmesh, source, from, to}.toll_of_walk(listed_, from, to).is_free();
}

PlannedRoute RoutePlanner::find(const Navmesh& navmesh, const ObstacleSource& source, Vec3 start,
                                Vec3 goal, std::span<Vec3> corners, const RouteOptions& options) {
  if (!source.has_obstacles()) return {finder_.find(navmesh, start, goal, corners, options)};
  PlannedRoute found{finder_.find(navmesh, start, goal, plain_, {options.links})};
  if (found.count == 0) return found;
  note_plain_route(navmesh, plain_.first(found.count));
  const Vec3 end = route_.back().point;
  const std::optional<NavPoint> from = navmesh.locate(navmesh.to_cells(start));
  const std::optional<NavPoint> to = navmesh.locate(navmesh.to_cells(end));
  if (from && to) {
    const Trip trip{navmesh, source, navmesh.from_cells(from->point),
                    navmesh.from_cells(to->point)};
    route_.back().point = trip.goal;
    known_.clear();
    while (note_obstacles(trip) || bar_deadly_hazard(trip)) {
      found.is_barred =
          !search_.find({trip, known_, options.links, from->polygon, to->polygon}, route_);
      if (known_.size() < most_obstacles) continue;
      found.is_barred |= note_obstacles(trip) || bar_deadly_hazard(trip);
      break;
    }
    found.crosses_hazard = !known_.empty() && harm_on_route(trip, known_) > 0;
    if (route_.back().point == trip.goal) route_.back().point = end;
    found.complete &= !found.is_barred;
    found.avoids_actor =
        std::ranges::any_of(known_, [](const RouteObstacle& each) { return each.key.actor != 0; });
  }
  write(found, corners, options.stops_at_link);
  return found;
}

}  // namespace fpssim
