#include "compiler/geometry/binary_tree.hpp"

#include <algorithm>
#include <array>

#include "compiler/support/progress.hpp"
#include "runtime/geometry/bvh.hpp"
#include "runtime/geometry/ray.hpp"

namespace fpssim {
namespace {

constexpr uint32_t max_bins = 32;
// From here on ranges are cut in the middle, which ends any 32-bit count within the depth limit.
constexpr uint32_t heuristic_depth = bvh_max_depth - 30;

struct Item {
  Bounds bounds;
  uint32_t id;
};

struct Group {
  Bounds bounds;
  uint32_t count = 0;

  void add(const Group& other) { *this = {merged(bounds, other.bounds), count + other.count}; }
  // A leaf takes as long to test half empty as full, but counting leaves alone makes loose boxes.
  float cost() const {
    const uint32_t leaves = (count + leaf_width - 1) / leaf_width;
    return half_area(bounds) *
           (static_cast<float>(leaves) + static_cast<float>(count) / leaf_width);
  }
};

// Equal slices of the items' centres along one axis.
struct Bins {
  int axis = 0;
  uint32_t count = 0;
  float start = 0;
  float per_metre = 0;

  uint32_t of(const Item& item) const {
    const float place = (centre(item.bounds)[axis] - start) * per_metre;
    return static_cast<uint32_t>(min(static_cast<float>(count - 1), place));
  }
};

struct Cut {
  float cost = INFINITY;
  Bins bins;
  uint32_t first_right_bin = 0;
  std::array<Group, 2> sides;
};

void improve_cut(Cut& best, std::span<const Item> items, const Bins& bins) {
  std::array<Group, max_bins> groups;
  for (const Item& item : items) groups[bins.of(item)].add({item.bounds, 1});
  std::array<Group, max_bins> onwards = groups;
  for (uint32_t bin = bins.count - 1; bin > 0; --bin) onwards[bin - 1].add(onwards[bin]);
  Group left;
  for (uint32_t bin = 1; bin < bins.count; ++bin) {
    left.add(groups[bin - 1]);
    if (left.count == 0 || onwards[bin].count == 0) continue;
    const float cost = left.cost() + onwards[bin].cost();
    if (cost < best.cost) best = {cost, bins, bin, {left, onwards[bin]}};
  }
}

// Its cost is infinite if the centres coincide.
Cut cheapest_cut(std::span<const Item> items) {
  Bounds centres;
  for (const Item& item : items) centres = merged(centres, centre(item.bounds));
  const auto count = static_cast<uint32_t>(std::min<size_t>(items.size(), max_bins));
  Cut best;
  for (int axis = 0; axis < 3; ++axis) {
    const float width = extent(centres)[axis];
    if (width < 1e-20F) continue;
    improve_cut(best, items, {axis, count, centres.low[axis], static_cast<float>(count) / width});
  }
  return best;
}

Group group_of(std::span<const Item> items) {
  Group group;
  for (const Item& item : items) group.add({item.bounds, 1});
  return group;
}

// Reorders the items so that the first side's come first.
std::array<Group, 2> divide(std::span<Item> items, uint32_t depth) {
  const Cut cut = depth < heuristic_depth ? cheapest_cut(items) : Cut{};
  if (cut.cost == INFINITY) {
    const size_t half = items.size() / 2;
    return {group_of(items.first(half)), group_of(items.subspan(half))};
  }
  std::partition(items.begin(), items.end(),
                 [&](const Item& item) { return cut.bins.of(item) < cut.first_right_bin; });
  return cut.sides;
}

void subdivide(std::vector<BinaryNode>& nodes, uint32_t index, std::span<Item> items,
               uint32_t depth) {
  const BinaryNode node = nodes[index];
  if (node.count <= leaf_width) return;
  Heartbeat::count(node.count / 4);
  const auto [left, right] = divide(items.subspan(node.first, node.count), depth);
  const auto child = static_cast<uint32_t>(nodes.size());
  nodes[index].left = child;
  nodes.push_back({left.bounds, node.first, left.count});
  nodes.push_back({right.bounds, node.first + left.count, right.count});
  subdivide(nodes, child, items, depth + 1);
  subdivide(nodes, child + 1, items, depth + 1);
}

}  // namespace

BinaryTree build_binary_tree(std::span<const Triangle> triangles) {
  std::vector<Item> items;
  items.reserve(triangles.size());
  for (const Triangle& triangle : triangles) {
    items.push_back({padded_bounds(triangle), static_cast<uint32_t>(items.size())});
  }
  const Group all = group_of(items);
  BinaryTree tree{{{all.bounds, 0, all.count}}};
  subdivide(tree.nodes, 0, items, 0);
  tree.ids.reserve(items.size());
  for (const Item& item : items) tree.ids.push_back(item.id);
  return tree;
}

}  // namespace fpssim
