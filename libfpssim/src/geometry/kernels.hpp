// The BVH queries, compiled once for each instruction set. All give the same bits.
#pragma once

#include <cstdint>
#include <vector>

#include "geometry/bvh.hpp"
#include "geometry/ray.hpp"

namespace fpssim {

inline constexpr uint32_t no_triangle = UINT32_MAX;
inline constexpr uint32_t few_ids = 96;

struct Kernels {
  // A miss has the id `no_triangle`.
  using Cast = RayHit (*)(const Bvh&, const Vec3& origin, const Vec3& direction, float max_distance,
                          uint32_t mask);

  Cast nearest_hit;
  Cast any_hit;
  // As `TriangleMesh::gather`, but in no order.
  uint32_t (*collect)(const Bvh&, const Bounds& box, uint32_t mask, uint32_t* out);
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
