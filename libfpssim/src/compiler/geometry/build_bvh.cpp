// Collapses a binary tree into the wide one whose nodes have the least total surface area.
#include "compiler/geometry/build_bvh.hpp"

#include <array>
#include <bit>

#include "compiler/geometry/binary_tree.hpp"
#include "compiler/support/progress.hpp"

namespace fpssim {
namespace {

// The best ways to hang a binary subtree from a wide node, by the number of slots it may take.
struct Plan {
  std::array<float, node_width + 1> cost{};
  std::array<uint8_t, node_width + 1> left_slots{};
};

Plan plan_parent(const Plan& left, const Plan& right, float area) {
  Plan plan;
  for (uint32_t slots = 2; slots <= node_width; ++slots) {
    for (uint32_t share = 1; share < slots; ++share) {
      const float cost = left.cost[share] + right.cost[slots - share];
      if (share > 1 && cost >= plan.cost[slots]) continue;
      plan.cost[slots] = cost;
      plan.left_slots[slots] = static_cast<uint8_t>(share);
    }
  }
  // With a single slot it has to become a node of its own.
  plan.cost[1] = area + plan.cost[node_width];
  return plan;
}

class Collapser {
 public:
  explicit Collapser(std::span<const Triangle> triangles)
      : triangles_(triangles), tree_(build_binary_tree(triangles)), plans_(tree_.nodes.size()) {
    for (size_t index = plans_.size(); index-- > 0;) {
      const BinaryNode& node = tree_.nodes[index];
      if (node.left == 0) continue;
      plans_[index] = plan_parent(plans_[node.left], plans_[node.left + 1], half_area(node.bounds));
    }
  }

  Bvh collapse(Storage& storage) && {
    leaves_.reserve((tree_.nodes.size() + 1) / 2);
    add_node(0);
    // There are never more nodes than leaves.
    const uint32_t link_bits = std::bit_ceil(leaf_link(leaves_.size())) - 1;
    return {storage.keep(std::move(nodes_)), storage.keep(std::move(leaves_)), link_bits};
  }

 private:
  struct Child {
    uint32_t link;
    uint32_t layers;
  };

  Child add_leaf(const BinaryNode& source) {
    Heartbeat::count();
    Child child{leaf_link(leaves_.size()), 0};
    BvhLeaf& leaf = leaves_.emplace_back();
    for (uint32_t slot = 0; slot < source.count; ++slot) {
      leaf.ids[slot] = tree_.ids[source.first + slot];
      const Triangle& triangle = triangles_[leaf.ids[slot]];
      for (int axis = 0; axis < 3; ++axis) {
        leaf.corners[axis][0][slot] = triangle.a[axis];
        leaf.corners[axis][1][slot] = triangle.b[axis];
        leaf.corners[axis][2][slot] = triangle.c[axis];
      }
      for (int axis = 0; axis < 3; ++axis) leaf.normals[axis][slot] = triangle.normal[axis];
      leaf.layers[slot] = triangle.layers;
      child.layers |= triangle.layers;
    }
    return child;
  }

  Child add_node(uint32_t source) {
    Child child{node_link(nodes_.size()), 0};
    nodes_.emplace_back();
    BvhNode node{};
    fill_slots(node, 0, node_width, source);
    for (const uint32_t layers : node.layers) child.layers |= layers;
    nodes_[index_of(child.link)] = node;
    return child;
  }

  void fill_slots(BvhNode& node, uint32_t first_slot, uint32_t slots, uint32_t source) {
    const BinaryNode& subtree = tree_.nodes[source];
    if (const uint32_t share = plans_[source].left_slots[slots]; share != 0) {
      fill_slots(node, first_slot, share, subtree.left);
      fill_slots(node, first_slot + share, slots - share, subtree.left + 1);
      return;
    }
    const Child child = subtree.left == 0 ? add_leaf(subtree) : add_node(source);
    node.links[first_slot] = child.link;
    node.layers[first_slot] = child.layers;
    for (int axis = 0; axis < 3; ++axis) {
      node.planes[axis][first_slot] = subtree.bounds.low[axis];
      node.planes[axis][node_width + first_slot] = subtree.bounds.high[axis];
    }
  }

  std::span<const Triangle> triangles_;
  BinaryTree tree_;
  std::vector<Plan> plans_;
  std::vector<BvhNode> nodes_;
  std::vector<BvhLeaf> leaves_;
};

}  // namespace

Bvh build_bvh(std::span<const Triangle> triangles, Storage& storage) {
  return Collapser(triangles).collapse(storage);
}

}  // namespace fpssim
