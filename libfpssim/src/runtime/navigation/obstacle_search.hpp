// A route search among obstacles, which need not line up with polygons. Inside a convex polygon
// the shortest way bends only at an obstacle's corner, so the search goes between those corners,
// the stretches of edge that obstacles leave, and links.
#pragma once

#include "runtime/navigation/link_search.hpp"
#include "runtime/navigation/route_obstacles.hpp"

namespace fpssim {

// The end of one leg of a route.
struct Waypoint {
  Vec3 point;               // m
  uint32_t link = no_link;  // that leads to it, from the waypoint before
};

// No search allocates, and none depends on an earlier one.
class ObstacleSearch {
 public:
  ObstacleSearch(NavmeshSize most, Arena& arena);

  struct Query {
    const Trip& trip;
    std::span<const RouteObstacle> obstacles;
    LinkChoice links;
    uint32_t start_polygon = 0;
    uint32_t goal_polygon = 0;
  };
  // Whether there is a way to the goal. If not, the route leads as near to it as any that has a
  // way back. It leaves out the start, and is cut short if the list is full.
  bool find(const Query& query, BoundedList<Waypoint>& route);

 private:
  static constexpr uint32_t no_node = 0xffff'ffff;

  // A place to walk to, and the best way there so far. Lengths are in metres.
  struct Node {
    // It is reached anywhere between these two.
    Vec3 left;
    Vec3 right;
    uint32_t polygon = 0;     // in which the way goes on
    uint32_t link = no_link;  // that starts there, and ends at `point`
    Vec3 point;
    float cost = unlimited;
    float rank = unlimited;
    uint32_t parent = no_node;
    bool is_settled = false;
  };
  // The nodes that can be walked to within one polygon.
  struct Targets {
    uint32_t first = no_node;
    uint32_t count = 0;
  };
  struct Run;

  std::span<Targets> targets_;  // by polygon
  BoundedList<uint32_t> touched_;
  BoundedList<Node> nodes_;
  BoundedList<std::pair<float, uint32_t>> open_;  // a heap of ranks and nodes
};

}  // namespace fpssim
