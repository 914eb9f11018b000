// The BVH queries, compiled once for each instruction set. All give the same bits.
#pragma once

#include <cstdint>
#include <vector>

#include "geometry/bvh.hpp"
#include "geometry/ray.hpp"

namespace fpssim {

inline constexpr uint32_t no_triangle = UINT32_MAX;
inline constexpr uint32_t few_ids = 96;

// Rays from one point that all go farthest along one axis, and the same way along it.
struct RayBundle {
  static constexpr uint32_t capacity = 64;
  // Up to a multiple of this, the arrays repeat the last ray.
  static constexpr uint32_t lane_multiple = 16;

  alignas(64) float directions[3][capacity];
  alignas(64) float distances[capacity];  // the farthest to look, and then each hit's
  alignas(64) uint32_t triangles[capacity];
  uint32_t count;
  uint32_t axis;
};

struct Kernels {
  // A miss has the id `no_triangle`.
  using Cast = RayHit (*)(const Bvh&, const Vec3& origin, const Vec3& direction, float max_distance,
                          uint32_t mask);
  using Collect = uint32_t (*)(const Bvh&, const Bounds& box, uint32_t mask, uint32_t* out);

  Cast nearest_hit;
  Cast any_hit;
  // `margin` is more than any triangle's box is padded by.
  void (*nearest_hits)(const Bvh&, const Vec3& origin, float margin, uint32_t mask, RayBundle&);
  // As `TriangleMesh::gather`, but in no order.
  Collect collect;
  Collect collect_crossing;
  // For at most `few_ids` ids, all different.
  void (*sort_few)(uint32_t* ids, uint32_t count);
};

struct SimdTarget {
  const char* name;
  const Kernels* kernels;
};

// Those that this machine can run, best first.
std::vector<SimdTarget> detect_simd_targets();

}  // namespace fpssim
