
#include "runtime/geometry/triangle_mesh.hpp"

#include <algorithm>
#include <utility>

namespace fpssim {

TriangleMesh::TriangleMesh(std::span<const Triangle> triangles, const Bvh& bvh,
                           const Kernels& kernels)
    : kernels_(&kernels), triangles_(triangles), bvh_(bvh) {
  for (const Triangle& triangle : triangles_) bounds_ = merged(bounds_, bounds_of(triangle));
}

void TriangleMesh::raycast_fan(Vec3 origin, std::span<const Vec3> directions, float max_distance,
                               uint32_t mask, RayHit* out) const {
  const Vec3 far = max(max(-bounds_.low, bounds_.high), magnitudes(origin));
  const float margin = 32 * ray_slack * max(max(far.x, far.y), far.z);
  kernels_->nearest_hits(bvh_, origin, margin, directions, max_distance, mask, out);
}

uint32_t TriangleMesh::sorted(uint32_t* out, uint32_t count) const {
  // Not inside the kernel: after a call to std::sort, GCC 12 leaves out the vzeroupper, and the
  // caller's next SSE instruction stalls.
  if (count > few_ids) {
    std::sort(out, out + count);
  } else if (count > 1) {
    kernels_->sort_few(out, count);
  }
  return count;
}

}  // namespace fpssim
