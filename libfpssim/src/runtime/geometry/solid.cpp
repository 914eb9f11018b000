#include "runtime/geometry/solid.hpp"

namespace fpssim {
namespace {

// The stretch of a ray that lies inside a shape.
struct Stretch {
  float enter = -unlimited;
  float leave = unlimited;
  Vec3 normal;

  bool empty() const { return enter > leave; }
};

constexpr Stretch nowhere{unlimited, -unlimited, {}};

Stretch common(const Stretch& a, const Stretch& b) {
  const Stretch& later = b.enter > a.enter ? b : a;
  return {later.enter, min(a.leave, b.leave), later.normal};
}

// For shapes whose union is convex.
Stretch joined(const Stretch& a, const Stretch& b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  const Stretch& earlier = b.enter < a.enter ? b : a;
  return {earlier.enter, max(a.leave, b.leave), earlier.normal};
}

FPSSIM_INLINE Stretch in_slab(Vec3 axis, float half, Vec3 origin, Vec3 direction) {
  const float start = dot(axis, origin);
  const float rate = dot(axis, direction);
  if (std::fabs(rate) < 1e-12F) return std::fabs(start) <= half ? Stretch{} : nowhere;
  const float side = rate > 0 ? -1.0F : 1.0F;
  return {(side * half - start) / rate, (-side * half - start) / rate, axis * side};
}

// With horizontal vectors, this is an endless upright cylinder.
FPSSIM_INLINE Stretch in_ball(float radius, Vec3 origin, Vec3 direction) {
  const float rate = length_squared(direction);
  if (rate < 1e-12F) return length_squared(origin) <= square(radius) ? Stretch{} : nowhere;
  // Working from the closest approach keeps distant rays accurate.
  const float middle = -dot(origin, direction) / rate;
  const Vec3 closest = origin + direction * middle;
  const float room = square(radius) - length_squared(closest);
  if (room < 0) return nowhere;
  const float half = std::sqrt(room / rate);
  return {middle - half, middle + half, normalized(closest - direction * half)};
}

struct SideOffset {
  float distance;  // negative inside
  Vec3 direction;
};

// From the solid's outline, as seen from above, to a point in its own frame.
SideOffset side_offset(const Solid& solid, Vec3 point) {
  const Vec3 outside = horizontal(point - min(max(point, -solid.half), solid.half));
  const float size = length(outside);
  if (size > 1e-9F) return {size - solid.side_radius, outside / size};
  const float x = std::fabs(point.x) - solid.half.x;
  const float y = std::fabs(point.y) - solid.half.y;
  if (x >= y) return {x - solid.side_radius, {point.x < 0 ? -1.0F : 1.0F, 0, 0}};
  return {y - solid.side_radius, {0, point.y < 0 ? -1.0F : 1.0F, 0}};
}

}  // namespace

float farthest_along(const Solid& solid, Vec3 direction) {
  const Vec3 d = unrotated(direction, solid.yaw);
  return dot(solid.centre, direction) + std::fabs(d.x) * solid.half.x +
         std::fabs(d.y) * solid.half.y + std::fabs(d.z) * solid.half.z +
         solid.side_radius * length(horizontal(d)) + solid.round_radius;
}

Bounds bounds_of(const Solid& solid) {
  const float cos = std::fabs(solid.yaw.cos);
  const float sin = std::fabs(solid.yaw.sin);
  const Vec3 half{solid.half.x * cos + solid.half.y * sin + solid.side_radius,
                  solid.half.x * sin + solid.half.y * cos + solid.side_radius, solid.half.z};
  return grown(Bounds{solid.centre - half, solid.centre + half}, solid.round_radius);
}

Separation separation(const Capsule& capsule, const Solid& solid) {
  const Vec3 bottom = capsule.bottom();
  const Vec3 local = unrotated(bottom - solid.centre, solid.yaw);
  const SideOffset side = side_offset(solid, local);
  const float above = local.z - solid.half.z;
  const float below = -solid.half.z - (local.z + capsule.axis_length());
  const float apart = max(above, below);
  const Vec3 upright = vertical(above >= below ? 1.0F : -1.0F);

  float size = side.distance;
  Vec3 normal = rotated(side.direction, solid.yaw);
  const bool at_rim = side.distance > 0 && apart > 0;
  if (at_rim) {
    size = std::sqrt(square(side.distance) + square(apart));
    normal = (normal * side.distance + upright * apart) / size;
  } else if (apart > side.distance) {
    size = apart;
    normal = upright;
  }
  size -= solid.round_radius;
  const Vec3 on_axis = bottom + vertical(clamp(-solid.half.z - local.z, 0, capsule.axis_length()));
  return {size - capsule.radius, normal, on_axis - normal * size,
          !at_rim || solid.round_radius > 0};
}

std::optional<SolidHit> raycast(const Solid& solid, Vec3 origin, Vec3 direction,
                                float max_distance) {
  const Vec3 from = origin - solid.centre;
  const float radius = solid.side_radius + solid.round_radius;
  Stretch inside = radius > 0
                       ? in_ball(radius, horizontal(from), horizontal(direction))
                       : common(in_slab(forward_axis(solid.yaw), solid.half.x, from, direction),
                                in_slab(right_axis(solid.yaw), solid.half.y, from, direction));
  if (inside.empty()) return std::nullopt;
  inside = common(inside, in_slab(unit_z, solid.half.z, from, direction));
  if (solid.round_radius > 0) {
    inside = joined(inside, in_ball(radius, from - vertical(solid.half.z), direction));
    inside = joined(inside, in_ball(radius, from + vertical(solid.half.z), direction));
  }
  if (inside.empty() || inside.leave < 0 || inside.enter > max_distance) return std::nullopt;
  if (inside.enter < 0) return SolidHit{0, Vec3{} - direction, inside.leave};
  return SolidHit{inside.enter, inside.normal, inside.leave};
}

}  // namespace fpssim
