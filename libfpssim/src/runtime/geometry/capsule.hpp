// Closed-form distance from an upright capsule to a triangle.
#pragma once

#include <optional>

#include "runtime/geometry/triangle.hpp"
#include "runtime/math/quad.hpp"

namespace fpssim {

// A triangle's edges, in order. The fourth lane repeats the first.
struct Edges {
  Vec3Quad start;
  Vec3Quad along;

  explicit Edges(const Triangle& t) : start(quad(t.a, t.b, t.c, t.a)), along(next(start) - start) {}

 private:
  static Vec3Quad next(const Vec3Quad& corners) {
    const auto turned = [](Quad q) { return Quad{q[1], q[2], q[0], q[1]}; };
    return {turned(corners.x), turned(corners.y), turned(corners.z)};
  }
};

// Whether the point lies over the triangle, seen along its normal.
FPSSIM_INLINE bool covers(const Triangle& t, Vec3 point) {
  const Edges edges(t);
  return bits_of(dot(cross(edges.along, quad(point) - edges.start), quad(t.normal)) >= 0) == 15;
}

struct Capsule {
  Vec3 feet;
  float radius = 0;
  float height = 0;  // at least twice the radius

  constexpr Vec3 bottom() const { return feet + vertical(radius); }
  constexpr float axis_length() const { return height - 2 * radius; }
  constexpr Capsule at(Vec3 position) const { return {position, radius, height}; }
};

constexpr Bounds bounds_of(const Capsule& c) {
  return {c.feet - Vec3{c.radius, c.radius, 0}, c.feet + Vec3{c.radius, c.radius, c.height}};
}

// The point itself if it is inside.
FPSSIM_INLINE Vec3 nearest_in(const Capsule& c, Vec3 point) {
  const Vec3 on_axis = c.bottom() + vertical(clamp(point.z - c.bottom().z, 0, c.axis_length()));
  const float apart = distance(point, on_axis);
  return apart <= c.radius ? point : on_axis + (point - on_axis) * (c.radius / apart);
}

// Where an obstacle comes closest to a capsule. The obstacle is convex, so all of it lies behind
// the plane through `point` with this normal.
struct Separation {
  float gap = 0;  // negative when they overlap
  Vec3 normal;    // toward the capsule
  Vec3 point;     // on the obstacle
  bool on_face = false;
};

Separation separation(const Capsule& capsule, const Triangle& triangle);
// The cheap case alone: nothing if the closest point is on the triangle's border.
std::optional<Separation> face_separation(const Capsule& capsule, const Triangle& triangle);
// The other case.
Separation border_separation(const Capsule& capsule, const Triangle& triangle);
// A quick test, whose "no" means nothing: whether the axis stays `clearance` from the triangle all
// along the move.
bool passes_outside(const Capsule& capsule, Vec3 move, const Triangle& triangle, float clearance);

}  // namespace fpssim
