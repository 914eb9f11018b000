#pragma once

#include <memory>
#include <span>

#include "navigation/link_search.hpp"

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
  // For navmeshes of up to this many polygons, on which it never runs out of nodes.
  explicit RouteFinder(uint32_t max_polygons);
  RouteFinder(RouteFinder&& other) noexcept;
  RouteFinder& operator=(RouteFinder&& other) noexcept;
  ~RouteFinder();

  // Writes the corners that follow `start`. Unless truncated, the last is `goal` itself if the
  // route is complete, and otherwise the nearest point to it that can be reached with a way back. A
  // link gives its start and its end.
  FoundRoute find(const Navmesh& navmesh, Vec3 start, Vec3 goal, std::span<Vec3> corners,
                  const RouteOptions& options = {});

  // Whether the straight walk from `start` to `goal` stays on the navmesh.
  bool is_straight_walk(const Navmesh& navmesh, Vec3 start, Vec3 goal);

 private:
  struct Memory;
  std::unique_ptr<Memory> memory_;
};

}  // namespace fpssim
