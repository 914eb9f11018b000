#pragma once

#include <algorithm>
#include <cmath>

#include "compiler/geometry/parts.hpp"

namespace fpssim::testing {

// The triangle's normal, as long as its area.
inline WorldPoint area_vector(const WorldTriangle& triangle) {
  const auto& [a, b, c] = triangle.corners;
  const WorldPoint u{b.x - a.x, b.y - a.y, b.z - a.z};
  const WorldPoint v{c.x - a.x, c.y - a.y, c.z - a.z};
  return {(u.y * v.z - u.z * v.y) / 2, (u.z * v.x - u.x * v.z) / 2, (u.x * v.y - u.y * v.x) / 2};
}

inline double total_area(const LevelParts& parts) {
  double sum = 0;
  for (const WorldTriangle& triangle : parts.triangles) {
    const WorldPoint n = area_vector(triangle);
    sum += std::hypot(n.x, n.y, n.z);
  }
  return sum;
}

// The least x, y and z, and then the greatest.
inline std::array<double, 6> limits_of(const LevelParts& parts) {
  std::array<double, 6> limits{1e9, 1e9, 1e9, -1e9, -1e9, -1e9};
  for (const WorldTriangle& triangle : parts.triangles) {
    for (const auto [x, y, z] : triangle.corners) {
      limits = {std::min(limits[0], x), std::min(limits[1], y), std::min(limits[2], z),
                std::max(limits[3], x), std::max(limits[4], y), std::max(limits[5], z)};
    }
  }
  return limits;
}

}  // namespace fpssim::testing
