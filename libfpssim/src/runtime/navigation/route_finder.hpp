#pragma once

#include <span>

#include "runtime/navigation/link_search.hpp"

namespace fpssim {

struct FoundRoute {
  uint32_t count = 0;       // corners written; 0 if the start is nowhere near the navmesh
  bool complete = false;    // the goal can be reached, whether or not every corner fitted
  bool truncated = false;   // there are more corners than were written
  uint32_t link = no_link;  // that it stops at, if it was asked to
};

struct RouteOptions {
  LinkChoice links;
  bool stops_at_link = false;  // the start of the first is then the last corner
};

// One thread's working memory for route searches. No query allocates, and none depends on an
// earlier one.
class RouteFinder {
 public:
  // For navmeshes of up to this size, on which it never runs out of nodes.
  RouteFinder(NavmeshSize most, Arena& arena);

  // Writes the corners that follow `start`. Unless truncated, the last is `goal` itself if the
  // route is complete, and otherwise the nearest point to it that can be reached with a way back. A
  // link gives its start and its end.
  FoundRoute find(const Navmesh& navmesh, Vec3 start, Vec3 goal, std::span<Vec3> corners,
                  const RouteOptions& options = {});
  // The numbers of the links on the route that was last found, in order.
  std::span<const uint32_t> links() const { return links_.links(); }

  // Whether the straight walk from `start` to `goal` stays on the navmesh.
  bool is_straight_walk(const Navmesh& navmesh, Vec3 start, Vec3 goal);

 private:
  int search(const DetourMesh& detour, const NavPoint& from, const NavPoint& to);
  NavPoint corner(const Navmesh& navmesh, int index) const;
  void add_inner_corners(const Navmesh& navmesh, NavPoint from, const NavPoint& to,
                         FoundRoute& route, std::span<Vec3> corners);
  void add_legs(const Navmesh& navmesh, NavPoint from, const NavPoint& to, bool stops_at_link,
                FoundRoute& route, std::span<Vec3> corners);

  int capacity_;  // of Detour's node pool, and of the lists below
  dtNavMeshQuery& query_;
  std::span<uint32_t> corridor_;  // Detour's references to polygons
  std::span<float> points_;       // three numbers each, in Detour's axes
  std::span<uint32_t> entered_;   // the polygon that the route enters at each point
  LinkSearch links_;
};

}  // namespace fpssim
