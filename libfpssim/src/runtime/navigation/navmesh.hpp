#pragma once

#include <optional>

#include "runtime/geometry/triangle_mesh.hpp"
#include "runtime/math/random.hpp"
#include "runtime/navigation/detour_mesh.hpp"
#include "runtime/navigation/link.hpp"
#include "runtime/navigation/nav_body.hpp"
#include "runtime/navigation/polygon.hpp"

namespace fpssim {

struct PolygonGroup {
  static constexpr size_t run = 16;

  std::span<const uint32_t> polygons;
  std::span<const Bounds> runs;  // round each `run` of them, for a search to skip
};

// Regions that can all reach each other by links.
struct ConnectedComponent : PolygonGroup {
  std::span<const double> area_so_far;  // square cells, up to and with each polygon
  double size = 0;                      // square cells; the inside of a solid hardly counts
  uint32_t roomiest = 0;                // the largest one that it leads to, which may be itself
};

// Polygons and links, ready for queries. It never changes, so threads may share it.
struct Navmesh {
  NavBody body;
  Gait gait;            // that the links are for
  Vec3 origin;          // m from the level's origin
  float cell_size = 0;  // m
  TriangleMesh level;   // that it was baked from
  std::span<const Polygon> polygons;
  LinkTable links;
  DetourMesh detour;                      // empty if there are no polygons
  std::span<const PolygonGroup> regions;  // polygons that are joined by their edges
  std::span<const uint32_t> region_of;    // by polygon
  // Each is at the number of one of its regions, and the rest are empty.
  std::span<const ConnectedComponent> components;
  std::span<const uint32_t> component_of_region;
  std::span<const uint32_t> depth_of;       // by region: how many components can come before it
  std::span<const uint32_t> largest_first;  // the numbers of the components

  uint32_t polygon_count() const { return static_cast<uint32_t>(polygons.size()); }

  // These four work in metres.
  std::optional<uint32_t> component_at(Vec3 feet) const;
  // Drawn evenly by area. Its height is the polygon's, which only approximates the floor.
  Vec3 random_point_in(uint32_t component, Random& random) const;
  // The same, in the component that `near` stands in.
  std::optional<Vec3> random_point(Random& random, Vec3 near) const;

  // A point of a polygon, moved to the height of the real floor.
  Vec3 on_floor(Vec3 point) const;

  // The rest work in cells.
  Vec3 to_cells(Vec3 position) const { return (position - origin) / cell_size; }
  Vec3 from_cells(Vec3 point) const { return origin + point * cell_size; }
  uint32_t component_of(uint32_t polygon) const { return component_of_region[region_of[polygon]]; }

  // The floor under `feet`, or one within about a metre of them with no wall between: bodies come
  // closer to walls and drops than the mesh does.
  std::optional<NavPoint> locate(Vec3 feet) const;
  bool is_in_sight(const NavPoint& from, const NavPoint& to) const;
  // By walking alone.
  bool are_connected(const NavPoint& a, const NavPoint& b) const;
  // A quick test whose "yes" means nothing. It spares a search of the whole level for an island.
  bool may_reach(const NavPoint& from, const NavPoint& to) const;
  // Whether `to` can be reached and is no trap: there is a way back, or it is in the largest
  // component that `from` leads to.
  bool is_safe_trip(const NavPoint& from, const NavPoint& to) const;
  // However far off; nothing if there are no polygons.
  std::optional<NavPoint> nearest(Vec3 point) const;
  // The nearest spot to `point` in the component of `start`, or without links in its region.
  NavPoint nearest_reachable(const NavPoint& start, Vec3 point, bool by_links) const;
};

}  // namespace fpssim
