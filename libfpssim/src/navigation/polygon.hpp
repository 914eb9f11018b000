// The geometry of one navmesh polygon. Points are Z up and measured in cells on all three axes, so
// a corner's x and y are whole numbers and tests between corners are exact.
#pragma once

#include <array>
#include <span>

#include "math/bounds.hpp"
#include "math/random.hpp"
#include "navigation/polygon_mesh.hpp"

namespace fpssim {

// Convex, and clockwise seen from above. Edge i runs from corner i to the next.
struct Polygon {
  int count = 0;
  std::array<Vec3, corners_per_polygon> corners;
  std::array<uint16_t, corners_per_polygon> neighbours{};
  Bounds bounds;

  Vec3 edge_end(int edge) const { return corners[edge + 1 == count ? 0 : edge + 1]; }
};

struct Spot {
  uint32_t polygon = 0;
  Vec3 point;
};

// The mesh's vertex indices must be in range.
std::vector<Polygon> unpack_polygons(const PolygonMesh& mesh);

// Positive if, seen from above, `point` lies to the left of the line from `a` to `b`.
constexpr double leftness(Vec3 a, Vec3 b, Vec3 point) {
  return (double{b.x} - a.x) * (double{point.y} - a.y) -
         (double{b.y} - a.y) * (double{point.x} - a.x);
}

Vec3 middle(const Polygon& polygon);

// All of these look from above.
Vec3 nearest_on_edge(Vec3 a, Vec3 b, Vec3 point);
double area(const Polygon& polygon);
bool covers(const Polygon& polygon, Vec3 point);
float height_at(const Polygon& polygon, Vec3 point);
Vec3 nearest_point(const Polygon& polygon, Vec3 point);
Vec3 random_point(const Polygon& polygon, Random& random);

// Whether the straight line stays on the polygons; it may graze a wall. Floors that lie over one
// another are more than `floor_gap` apart.
bool is_in_sight(std::span<const Polygon> polygons, const Spot& from, const Spot& to,
                 float floor_gap);

}  // namespace fpssim
