// The first stage of building a BVH: halve the triangles by the surface area heuristic.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/geometry/triangle.hpp"

namespace fpssim {

struct BinaryNode {
  Bounds bounds;
  uint32_t first = 0;  // into `BinaryTree::ids`
  uint32_t count = 0;
  uint32_t left = 0;  // the right child follows it; zero in a leaf
};

struct BinaryTree {
  std::vector<BinaryNode> nodes;  // parents before children, less than `bvh_max_depth` deep
  std::vector<uint32_t> ids;
};

// Leaves hold at most `leaf_width` triangles.
BinaryTree build_binary_tree(std::span<const Triangle> triangles);

constexpr float half_area(const Bounds& box) {
  const Vec3 size = extent(box);
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

}  // namespace fpssim
