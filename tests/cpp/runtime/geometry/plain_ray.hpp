// The test of one ray against one triangle, with no SIMD. The kernels must give the same bits.
#pragma once

#include <optional>

#include "runtime/geometry/ray.hpp"

namespace fpssim::testing {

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
  return entry <= exit ? clamp(distance, entry, exit) : -1;
}

// The whole test, for one triangle.
inline std::optional<float> hit_distance(const PreparedRay& ray, const Triangle& triangle) {
  if (!line_crosses(ray, triangle)) return std::nullopt;
  const float distance = crossing_distance(ray, triangle);
  return distance >= 0 ? std::optional(std::fabs(distance)) : std::nullopt;
}

}  // namespace fpssim::testing
