// The geometry of one navmesh polygon. Points are Z up and measured in cells on all three axes, so
// a corner's x and y are whole numbers and tests between corners are exact.
#pragma once

#include <array>
#include <span>

#include "runtime/math/bounds.hpp"
#include "runtime/math/random.hpp"

namespace fpssim {

inline constexpr int corners_per_polygon = 6;
// Pads a polygon's corners, and stands for the neighbour across a wall.
inline constexpr uint32_t no_index = 0xffffffff;
inline constexpr uint32_t max_navmesh_polygons = 1'000'000;

// Convex, and clockwise seen from above. Edge i runs from corner i to the next.
struct Polygon {
  int count = 0;
  std::array<Vec3, corners_per_polygon> corners;
  std::array<uint32_t, corners_per_polygon> neighbours{};
  Bounds bounds;

  Vec3 edge_end(int edge) const { return corners[edge + 1 == count ? 0 : edge + 1]; }
};

struct NavPoint {
  uint32_t polygon = 0;
  Vec3 point;
};

// Positive if, seen from above, `point` lies to the left of the line from `a` to `b`.
constexpr double leftness(Vec3 a, Vec3 b, Vec3 point) {
  return (double{b.x} - a.x) * (double{point.y} - a.y) -
         (double{b.y} - a.y) * (double{point.x} - a.x);
}

Vec3 middle(const Polygon& polygon);

// All of these look from above.
Vec3 nearest_on_edge(Vec3 a, Vec3 b, Vec3 point);
bool leaves_by(const Polygon& polygon, int edge, Vec3 from, Vec3 to);
double area(const Polygon& polygon);
bool covers(const Polygon& polygon, Vec3 point);
float height_at(const Polygon& polygon, Vec3 point);
Vec3 nearest_point(const Polygon& polygon, Vec3 point);
Vec3 random_point(const Polygon& polygon, Random& random);

// Whether the straight line stays on the polygons; it may graze a wall. Floors that lie over one
// another are more than `floor_gap` apart.
bool is_in_sight(std::span<const Polygon> polygons, const NavPoint& from, const NavPoint& to,
                 float floor_gap);

}  // namespace fpssim
