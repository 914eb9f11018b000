#include "runtime/sim/core/box_tree.hpp"

namespace fpssim {
namespace {

constexpr uint32_t inner_node = UINT32_MAX;

}  // namespace

BoxTree::BoxTree(size_t most, Arena& arena) {
  if (most <= few) return;
  leaves_ = arena.raw_array<Node>(most);
  nodes_ = arena.raw_array<Node>(2 * std::bit_ceil(most));
  leaf_nodes_ = arena.raw_array<uint32_t>(most);
}

void BoxTree::build(std::span<Node> leaves) {
  build_node(1, leaves);
  growths_left_ = 32 * leaves.size();
}

void BoxTree::build_node(uint32_t node, std::span<Node> leaves) {
  if (leaves.size() == 1) {
    nodes_[node] = leaves[0];
    leaf_nodes_[leaves[0].index] = node;
    return;
  }
  Bounds centres;
  for (const Node& leaf : leaves) centres = merged(centres, centre(leaf.box));
  const Vec3 size = extent(centres);
  const int axis = size.z > max(size.x, size.y) ? 2 : size.y > size.x ? 1 : 0;
  const size_t half = leaves.size() / 2;
  std::ranges::nth_element(leaves, leaves.begin() + static_cast<ptrdiff_t>(half), {},
                           [&](const Node& leaf) { return centre(leaf.box)[axis]; });
  const uint32_t left = 2 * node;
  build_node(left, leaves.first(half));
  build_node(left + 1, leaves.subspan(half));
  nodes_[node] = {merged(nodes_[left].box, nodes_[left + 1].box), inner_node};
}

void BoxTree::grow(uint32_t index, const Bounds& box) {
  if (--growths_left_ == 0) return forget();
  for (uint32_t node = leaf_nodes_[index]; node != 0; node /= 2) {
    const Bounds wider = merged(nodes_[node].box, box);
    if (wider == nodes_[node].box) return;
    nodes_[node].box = wider;
  }
}

void BoxTree::collect(const Bounds& box, IndexSet& found) const {
  found.clear();
  for (uint32_t node = 1; node != 0;) {
    const Node& here = nodes_[node];
    const bool is_near = overlaps(here.box, box);
    if (is_near && here.index == inner_node) {
      node *= 2;
      continue;
    }
    if (is_near) found.add(here.index);
    // Up for as long as it is a right child, and then across.
    node >>= std::countr_one(node);
    if (node != 0) ++node;
  }
}

}  // namespace fpssim
