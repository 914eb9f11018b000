#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "runtime/geometry/kernels.hpp"

namespace fpssim {

// A view of triangles and their BVH, which threads may share. A triangle's id is its index. Queries
// allocate nothing, see only triangles that share a layer with `mask`, and answer alike on every
// SIMD target.
class TriangleMesh {
 public:
  TriangleMesh() = default;
  TriangleMesh(std::span<const Triangle> triangles, const Bvh& bvh, const Kernels& kernels);

  std::span<const Triangle> triangles() const { return triangles_; }
  const Bounds& bounds() const { return bounds_; }
  const Bvh& bvh() const { return bvh_; }

  // The nearest hit from either side within [0, max_distance]; of equals, the lowest id.
  // `direction` has unit length. A ray that starts on a surface hits it at distance 0, unless it
  // runs along it.
  std::optional<RayHit> raycast(Vec3 origin, Vec3 direction, float max_distance,
                                uint32_t mask) const {
    const RayHit hit = kernels_->nearest_hit(bvh_, origin, direction, max_distance, mask);
    return hit.triangle != no_triangle ? std::optional(hit) : std::nullopt;
  }

  // As `raycast` for each of 1 to 64 directions, and fastest if they lie close together. A miss
  // has `max_distance` and the id `no_triangle`.
  void raycast_fan(Vec3 origin, std::span<const Vec3> directions, float max_distance, uint32_t mask,
                   RayHit* out) const;

  // Whether `raycast` would hit, found sooner.
  bool blocks(Vec3 origin, Vec3 direction, float max_distance, uint32_t mask) const {
    return kernels_->any_hit(bvh_, origin, direction, max_distance, mask).triangle != no_triangle;
  }

  // Writes the ids of the triangles whose bounds overlap `box` in increasing order, and returns
  // their number. `out` has room for every triangle.
  uint32_t gather(const Bounds& box, uint32_t mask, uint32_t* out) const {
    return sorted(out, kernels_->collect(bvh_, box, mask, out));
  }

  // The same, without those whose planes miss the box.
  uint32_t gather_crossing(const Bounds& box, uint32_t mask, uint32_t* out) const {
    return sorted(out, kernels_->collect_crossing(bvh_, box, mask, out));
  }

 private:
  uint32_t sorted(uint32_t* out, uint32_t count) const;

  const Kernels* kernels_ = nullptr;
  std::span<const Triangle> triangles_;
  Bounds bounds_;
  Bvh bvh_;
};

}  // namespace fpssim
