// The BVH queries, compiled once for each instruction set. All give the same bits.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/geometry/bvh.hpp"
#include "runtime/geometry/ray.hpp"
#include "runtime/memory/lists.hpp"

namespace fpssim {

inline constexpr uint32_t no_triangle = UINT32_MAX;
inline constexpr uint32_t few_ids = 96;

inline constexpr uint32_t fan_capacity = 64;
// This many rays in a row of a fan are traced as one, so they should lie close together.
inline constexpr uint32_t fan_group = 16;

struct Kernels {
  // A miss has the id `no_triangle`.
  using Cast = RayHit (*)(const Bvh&, const Vec3& origin, const Vec3& direction, float max_distance,
                          uint32_t mask);
  using Collect = uint32_t (*)(const Bvh&, const Bounds& box, uint32_t mask, uint32_t* out);

  Cast nearest_hit;
  Cast any_hit;
  // `margin` covers the padding of any triangle's box, and the rounding of any ray's way to it.
  void (*nearest_hits)(const Bvh&, const Vec3& origin, float margin,
                       std::span<const Vec3> directions, float max_distance, uint32_t mask,
                       RayHit* out);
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

using SimdTargets = FixedList<SimdTarget, 5>;

// Those that this machine can run, best first.
SimdTargets detect_simd_targets();

}  // namespace fpssim
