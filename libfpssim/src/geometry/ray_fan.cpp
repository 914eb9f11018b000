// Sorts rays from one point into bundles.
#include <algorithm>
#include <bit>

#include "geometry/triangle_mesh.hpp"

namespace fpssim {
namespace {

// Which of a cube's six faces the ray leaves by.
uint32_t face_of(const Vec3& direction) {
  const uint32_t axis = longest_axis(direction);
  const std::array<float, 3> parts{direction.x, direction.y, direction.z};
  return 2 * axis + (std::signbit(parts[axis]) ? 1 : 0);
}

}  // namespace

void TriangleMesh::raycast_fan(Vec3 origin, std::span<const Vec3> directions, float max_distance,
                               uint32_t mask, RayHit* out) const {
  const Vec3 far = max(max(-bounds_.low, bounds_.high), magnitudes(origin));
  const float margin = 8 * ray_slack * max(max(far.x, far.y), far.z);
  std::array<uint64_t, 6> by_face{};
  for (size_t i = 0; i < directions.size(); ++i)
    by_face[face_of(directions[i])] |= uint64_t{1} << i;
  RayBundle rays;
  for (uint32_t face = 0; face < by_face.size(); ++face) {
    if (by_face[face] == 0) continue;
    rays.axis = face / 2;
    rays.count = 0;
    for (uint64_t left = by_face[face]; left != 0; left &= left - 1, ++rays.count) {
      const Vec3& direction = directions[std::countr_zero(left)];
      for (int axis = 0; axis < 3; ++axis) rays.directions[axis][rays.count] = direction[axis];
    }
    const bool together = rays.count > 2;
    if (together) {
      for (uint32_t i = rays.count; i % RayBundle::lane_multiple != 0; ++i) {
        for (auto& parts : rays.directions) parts[i] = parts[rays.count - 1];
      }
      std::fill_n(rays.distances, RayBundle::capacity, max_distance);
      std::fill_n(rays.triangles, RayBundle::capacity, no_triangle);
      kernels_->nearest_hits(bvh_, origin, margin, mask, rays);
    }
    for (uint64_t left = by_face[face], lane = 0; left != 0; left &= left - 1, ++lane) {
      const int i = std::countr_zero(left);
      out[i] = together ? RayHit{rays.distances[lane], rays.triangles[lane]}
                        : kernels_->nearest_hit(bvh_, origin, directions[i], max_distance, mask);
    }
  }
}

}  // namespace fpssim
