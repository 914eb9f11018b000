// A bounding volume hierarchy laid out for SIMD: eight boxes to a node, eight triangles to a leaf.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/triangle.hpp"

namespace fpssim {

inline constexpr uint32_t bvh_width = 8;
inline constexpr uint32_t bvh_max_depth = 64;
// Set in a child that indexes a leaf, not a node.
inline constexpr uint32_t bvh_leaf_flag = 1U << 31U;

// In nodes and leaves alike, an unused slot is in no layer.
struct alignas(64) BvhNode {
  float planes[3][2][bvh_width];  // by axis, then low and high
  uint32_t layers[bvh_width];     // of all the triangles below
  uint32_t children[bvh_width];
};

struct alignas(32) BvhLeaf {
  float corners[3][3][bvh_width];  // by axis, then corner
  uint32_t layers[bvh_width];
  uint32_t ids[bvh_width];
  Vec3 normals[bvh_width];
};

struct Bvh {
  std::vector<BvhNode> nodes;  // the root comes first, and is there even without triangles
  std::vector<BvhLeaf> leaves;
};

Bvh build_bvh(std::span<const Triangle> triangles);

inline Triangle triangle_in(const BvhLeaf& leaf, uint32_t slot) {
  const auto corner = [&](int index) {
    return Vec3{leaf.corners[0][index][slot], leaf.corners[1][index][slot],
                leaf.corners[2][index][slot]};
  };
  return {corner(0), corner(1), corner(2), leaf.normals[slot], leaf.layers[slot]};
}

}  // namespace fpssim
