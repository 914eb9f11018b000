// Upright convex shapes: the bodies and hit shapes of actors, and props.
#pragma once

#include <optional>

#include "runtime/geometry/capsule.hpp"
#include "runtime/math/functions.hpp"

namespace fpssim {

// A box, grown sideways by one radius and all round by another. The makers below give the three
// forms that are used.
struct Solid {
  Vec3 centre;
  Vec3 half;
  SinCos yaw;
  float side_radius = 0;
  float round_radius = 0;
};

constexpr Solid box_solid(Vec3 centre, Vec3 size, SinCos yaw) { return {centre, size * 0.5F, yaw}; }
constexpr Solid cylinder_solid(Vec3 centre, float radius, float height) {
  return {centre, vertical(height * 0.5F), {}, radius};
}
constexpr Solid capsule_solid(const Capsule& c) {
  return {c.feet + vertical(c.height * 0.5F), vertical(c.axis_length() * 0.5F), {}, 0, c.radius};
}

constexpr Solid shifted(Solid solid, Vec3 by) {
  solid.centre += by;
  return solid;
}

Bounds bounds_of(const Solid& solid);
// The greatest dot(point, direction) over the solid, for a direction of unit length.
float farthest_along(const Solid& solid, Vec3 direction);
Separation separation(const Capsule& capsule, const Solid& solid);

struct SolidHit {
  float distance = 0;
  Vec3 normal;
  float exit = 0;  // the distance at which the ray leaves the solid, in metres
};

// `direction` has unit length. A ray that starts inside hits at distance 0.
std::optional<SolidHit> raycast(const Solid& solid, Vec3 origin, Vec3 direction,
                                float max_distance);

}  // namespace fpssim
