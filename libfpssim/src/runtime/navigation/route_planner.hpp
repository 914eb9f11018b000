// Routes that know what is in the way now. The navmesh's own route is tried first. Whatever it
// meets is noted and the search is made again, so obstacles elsewhere cost nothing.
#pragma once

#include "runtime/navigation/obstacle_search.hpp"
#include "runtime/navigation/route_finder.hpp"

namespace fpssim {

struct PlannedRoute : FoundRoute {
  bool is_barred = false;  // it falls short because of an obstacle
  bool crosses_hazard = false;
  bool avoids_actor = false;  // one of the obstacles that shaped it is an actor
};

// One thread's working memory. No query allocates, and none depends on an earlier one.
class RoutePlanner {
 public:
  // A route that has to find its way among more is not complete.
  static constexpr size_t most_obstacles = 96;

  RoutePlanner(RouteFinder& finder, NavmeshSize most, Arena& arena);

  // As RouteFinder::find. A route that would kill the walker is not complete.
  PlannedRoute find(const Navmesh& navmesh, const ObstacleSource& source, Vec3 start, Vec3 goal,
                    std::span<Vec3> corners, const RouteOptions& options);

  // Whether a straight walk meets no obstacle.
  bool is_free_walk(const Navmesh& navmesh, const ObstacleSource& source, Vec3 from, Vec3 to);

 private:
  void note_plain_route(const Navmesh& navmesh, std::span<const Vec3> corners);
  bool note_obstacles(const Trip& trip);
  float harm_on_route(const Trip& trip, std::span<const RouteObstacle> obstacles) const;
  bool bar_deadly_hazard(const Trip& trip);
  void write(PlannedRoute& found, std::span<Vec3> corners, bool stops_at_link) const;

  RouteFinder& finder_;
  ObstacleSearch search_;
  std::span<Vec3> plain_;
  BoundedList<Waypoint> route_;
  BoundedList<RouteObstacle> known_;
  BoundedList<RouteObstacle> listed_;  // for one leg
};

}  // namespace fpssim
