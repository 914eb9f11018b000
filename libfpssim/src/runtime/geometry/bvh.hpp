// A bounding volume hierarchy laid out for SIMD.
#pragma once

#include <cstdint>
#include <span>

namespace fpssim {

// A query spends its time waiting on each step down, not on sums: wide nodes mean fewer steps.
inline constexpr uint32_t node_width = 16;
inline constexpr uint32_t leaf_width = 8;
inline constexpr uint32_t bvh_max_depth = 64;

// A link is twice the index of a node, or one more than twice that of a leaf.
inline constexpr uint32_t root_link = 0;
constexpr uint32_t node_link(size_t index) { return static_cast<uint32_t>(index * 2); }
constexpr uint32_t leaf_link(size_t index) { return node_link(index) + 1; }
constexpr bool is_leaf(uint32_t link) { return (link & 1U) != 0; }
constexpr size_t index_of(uint32_t link) { return link / 2; }

// In nodes and leaves alike, an unused slot is in no layer.
struct alignas(64) BvhNode {
  float planes[3][2 * node_width];  // by axis: the low ones, then the high
  uint32_t layers[node_width];      // of all the triangles below
  uint32_t links[node_width];
};

struct alignas(64) BvhLeaf {
  float corners[3][3][leaf_width];  // by axis, then corner
  uint32_t layers[leaf_width];
  uint32_t ids[leaf_width];
  float normals[3][leaf_width];
};

struct Bvh {
  std::span<const BvhNode> nodes;  // never empty
  std::span<const BvhLeaf> leaves;
  uint32_t link_bits = 0;  // a mask of the low bits that links use
};

}  // namespace fpssim
