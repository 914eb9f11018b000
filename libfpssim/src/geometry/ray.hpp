// What it means for a ray to hit a triangle. The SIMD kernels repeat these sums lane by lane.
//
// A hit needs the ray's line to pass through the triangle and through the triangle's own padded
// box, and its distance lies within that box. Rounding is monotonic, so the same slab test on any
// enclosing box passes too and enters no later: no tree can skip a hit that brute force finds.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "geometry/triangle.hpp"

namespace fpssim {

struct RayHit {
  float distance;
  uint32_t triangle;

  friend constexpr bool operator==(RayHit, RayHit) = default;
};

struct PreparedRay {
  std::array<float, 3> origin;
  Vec3 direction;
  // Reciprocals of the direction, nudged so that boxes are entered early and left late.
  std::array<float, 3> entry_scale;
  std::array<float, 3> exit_scale;
  // The frame of Woop, Benthin and Wald's watertight test, sheared to put the ray on its z axis.
  uint32_t x_axis;
  uint32_t y_axis;
  uint32_t z_axis;
  float x_shear;
  float y_shear;
};

// Sixteen roundings: more than the shear can displace a corner, relative to its distance.
inline constexpr float ray_slack = 0x1p-20F;

inline Vec3 magnitudes(Vec3 a) { return {std::fabs(a.x), std::fabs(a.y), std::fabs(a.z)}; }

// By arithmetic in place of branches, which rays in all directions would mispredict.
inline uint32_t longest_axis(Vec3 direction) {
  const Vec3 size = magnitudes(direction);
  const auto z_longest = static_cast<uint32_t>(size.z > max(size.x, size.y));
  return (static_cast<uint32_t>(size.y > size.x) | z_longest) + z_longest;
}

inline PreparedRay make_ray(Vec3 origin, Vec3 direction) {
  const std::array<float, 3> along{direction.x, direction.y, direction.z};
  const Vec3 size = magnitudes(direction);
  PreparedRay ray{{origin.x, origin.y, origin.z}, direction};
  for (int axis = 0; axis < 3; ++axis) {
    // A finite reciprocal, as zero times infinity would be NaN.
    const float scale = 1 / std::copysign(max(size[axis], 1e-20F), along[axis]);
    ray.entry_scale[axis] = scale * (1 - ray_slack);
    ray.exit_scale[axis] = scale * (1 + ray_slack);
  }
  ray.z_axis = longest_axis(direction);
  ray.x_axis = (1U << ray.z_axis) & 3U;
  ray.y_axis = (1U << ray.x_axis) & 3U;
  ray.x_shear = along[ray.x_axis] / along[ray.z_axis];
  ray.y_shear = along[ray.y_axis] / along[ray.z_axis];
  return ray;
}

// Neighbours compute the same two products for a shared edge, and a tie counts for both, so no ray
// slips between them. A triangle seen exactly edge-on is missed.
inline bool line_crosses(const PreparedRay& ray, const Triangle& triangle) {
  const auto project = [&](Vec3 corner) {
    const auto offset = [&](uint32_t axis) { return corner[axis] - ray.origin[axis]; };
    return std::array{offset(ray.x_axis) - ray.x_shear * offset(ray.z_axis),
                      offset(ray.y_axis) - ray.y_shear * offset(ray.z_axis)};
  };
  const std::array corners{project(triangle.a), project(triangle.b), project(triangle.c)};
  bool left = false;
  bool right = false;
  for (size_t edge = 0; edge < 3; ++edge) {
    const auto& from = corners[edge];
    const auto& to = corners[(edge + 1) % 3];
    left |= from[0] * to[1] < from[1] * to[0];
    right |= from[0] * to[1] > from[1] * to[0];
  }
  return left != right;
}

// Wide enough to hold every line that `line_crosses` accepts in place of a neighbour.
inline Bounds padded_bounds(const Triangle& triangle) {
  const Bounds box = bounds_of(triangle);
  const Vec3 size = extent(box);
  const float longest = max(max(size.x, size.y), size.z);
  return grown(box, (magnitudes(box.low) + splat(longest)) * ray_slack);
}

// Along the normal, from the origin to the plane. Zero if it lies there to within rounding.
inline float plane_height(Vec3 origin, const Triangle& triangle) {
  const Vec3 offset = triangle.a - origin;
  const float height = dot(triangle.normal, offset);
  const float rounding =
      dot(magnitudes(triangle.normal), magnitudes(offset) + magnitudes(origin)) * 0x1p-22F;
  return std::fabs(height) <= rounding ? 0 : height;
}

inline Vec3 scaled(Vec3 a, const std::array<float, 3>& by) {
  return {a.x * by[0], a.y * by[1], a.z * by[2]};
}

// How far along the ray lies a triangle that its line crosses; negative if it is no hit.
inline float crossing_distance(const PreparedRay& ray, const Triangle& triangle) {
  const Vec3 origin{ray.origin[0], ray.origin[1], ray.origin[2]};
  const float height = plane_height(origin, triangle);
  // Infinite if the ray runs beside the plane.
  const float distance = height == 0 ? 0 : height / dot(triangle.normal, ray.direction);
  const Bounds box = padded_bounds(triangle);
  const Vec3 low = box.low - origin;
  const Vec3 high = box.high - origin;
  const Vec3 entries = min(scaled(low, ray.entry_scale), scaled(high, ray.entry_scale));
  const Vec3 exits = max(scaled(low, ray.exit_scale), scaled(high, ray.exit_scale));
  const float entry = max(max(entries.x, entries.y), entries.z);
  const float exit = min(min(exits.x, exits.y), exits.z);
  // The usual case has a branch of its own, so that the processor need not wait for the box.
  if (entry <= distance && distance <= exit) return distance;
  return entry <= exit ? clamp(distance, entry, exit) : -1;
}

// The whole test, for one triangle.
inline std::optional<float> hit_distance(const PreparedRay& ray, const Triangle& triangle) {
  if (!line_crosses(ray, triangle)) return std::nullopt;
  const float distance = crossing_distance(ray, triangle);
  return distance >= 0 ? std::optional(distance) : std::nullopt;
}

}  // namespace fpssim
