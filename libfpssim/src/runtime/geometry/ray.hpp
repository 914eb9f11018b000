// What it means for a ray to hit a triangle. The sums are in crossing_inl.hpp.
//
// A hit needs the ray's line to pass through the triangle and through the triangle's own padded
// box, and its distance lies within that box. Rounding is monotonic, so the same slab test on any
// enclosing box passes too and enters no later: no tree can skip a hit that brute force finds.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/geometry/triangle.hpp"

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

// Wide enough to hold every line that the triangle takes in place of a neighbour.
inline Bounds padded_bounds(const Triangle& triangle) {
  const Bounds box = bounds_of(triangle);
  const Vec3 size = extent(box);
  const float longest = max(max(size.x, size.y), size.z);
  return grown(box, (magnitudes(box.low) + splat(longest)) * ray_slack);
}

}  // namespace fpssim
