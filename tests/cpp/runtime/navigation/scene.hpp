// A level to bake and find routes on.
#pragma once

#include <vector>

#include "compiler/geometry/baked_mesh.hpp"
#include "compiler/geometry/shapes.hpp"
#include "compiler/navbake/bake.hpp"
#include "compiler/navbake/baked_navmesh.hpp"
#include "runtime/navigation/route_finder.hpp"
#include "runtime/schema/limits.hpp"

namespace fpssim::testing {

inline constexpr NavBody walker{0.3F, 1.75F, 0.3F, 50, all_layers};

struct HeapArenaHolder {
  HeapArena arena;
};

// A route finder with memory of its own.
struct OwnFinder : private HeapArenaHolder, RouteFinder {
  explicit OwnFinder(uint32_t polygons) : RouteFinder(room_for_any_links(polygons), arena) {}
};

// In the largest component.
inline std::optional<Vec3> random_point(const Navmesh& navmesh, Random& random) {
  if (navmesh.largest_first.empty()) return std::nullopt;
  return navmesh.random_point_in(navmesh.largest_first[0], random);
}

struct Route : FoundRoute {
  std::vector<Vec3> corners;
  float length = 0;
};

inline Route route_on(const Navmesh& navmesh, Vec3 start, Vec3 goal, size_t room = 1024) {
  Route route;
  route.corners.resize(room);
  static_cast<FoundRoute&>(route) =
      OwnFinder(navmesh.polygon_count()).find(navmesh, start, goal, route.corners);
  route.corners.resize(route.count);
  for (const Vec3 corner : route.corners) {
    route.length += length(horizontal(corner - start));
    start = corner;
  }
  return route;
}

struct Scene {
  LevelParts parts;
  WorldPoint origin;
  NavBody body = walker;
  BakeSettings settings;
  std::vector<std::string> notes;

  Scene& box(WorldPoint min, WorldPoint max, uint32_t layers = 1) {
    add_box(parts, {min, max, 0, layers});
    return *this;
  }
  Scene& floor(double half_size) {
    return box({-half_size, -half_size, -1}, {half_size, half_size, 0});
  }

  // Turns everything about the vertical through the origin.
  Scene& turn(double sin, double cos) {
    const auto turn_point = [&](WorldPoint& p) {
      p = {p.x * cos - p.y * sin, p.x * sin + p.y * cos, p.z};
    };
    for (WorldTriangle& triangle : parts.triangles) {
      for (WorldPoint& corner : triangle.corners) turn_point(corner);
    }
    for (WorldHull& hull : parts.hulls) {
      for (WorldPoint& corner : hull.corners) turn_point(corner);
    }
    return *this;
  }

  BakedNavmesh bake() {
    std::vector<Triangle> triangles;
    for (const auto& [corners, layers, clip, color] : parts.triangles) {
      const auto triangle =
          make_triangle(to_local(corners[0], origin), to_local(corners[1], origin),
                        to_local(corners[2], origin), layers);
      if (triangle) triangles.push_back(*triangle);
    }
    std::vector<std::vector<Vec3>> hulls;
    for (const WorldHull& hull : parts.hulls) {
      if ((hull.layers & body.collision_mask) == 0) continue;
      hulls.emplace_back();
      for (const WorldPoint corner : hull.corners) hulls.back().push_back(to_local(corner, origin));
    }
    // By way of a record, so that every bake is also shown to pass the reader's checks.
    const PolygonMesh mesh = bake_navmesh({triangles, hulls}, body, settings, notes);
    auto level = std::make_unique<BakedMesh>(std::move(triangles));
    BakedNavmesh navmesh(read_polygon_mesh(to_record(mesh)), *level);
    navmesh.storage.keep_object(std::move(level));
    return navmesh;
  }
};

}  // namespace fpssim::testing
