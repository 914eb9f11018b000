// Finds the objects near a place without looking at them all: a BVH over their boxes.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "runtime/math/bounds.hpp"
#include "runtime/memory/arena.hpp"
#include "runtime/schema/objects.hpp"

namespace fpssim {

// Some of the indices below a count, to be visited in rising order. At first it has them all.
class IndexSet {
 public:
  struct Iterator {
    uint32_t operator*() const { return index; }
    void operator++() { index = set.first_from(index + 1); }
    bool operator!=(uint32_t end) const { return index < end; }

    const IndexSet& set;
    uint32_t index;
  };

  explicit IndexSet(size_t count) : count_(static_cast<uint32_t>(count)) {}

  void clear() {
    has_all_ = false;
    std::fill_n(words_.begin(), (count_ + 63) / 64, 0);
  }
  bool has_all() const { return has_all_; }
  // Only after `clear`.
  void add(uint32_t index) { words_[index / 64] |= uint64_t{1} << index % 64; }

  Iterator begin() const { return {*this, first_from(0)}; }
  uint32_t end() const { return count_; }

 private:
  uint32_t first_from(uint32_t index) const {
    for (; !has_all_ && index < count_; index = (index | 63U) + 1) {
      if (const uint64_t rest = words_[index / 64] >> index % 64)
        return index + std::countr_zero(rest);
    }
    return index;
  }

  uint32_t count_;
  bool has_all_ = true;
  std::array<uint64_t, max_objects / 64> words_;
};

// It is built only once a state has been asked about often enough for that to pay.
class BoxTree {
 public:
  BoxTree(size_t most, Arena& arena);

  // For another state, or one in which everything has moved.
  void forget() { asked_ = 0; }
  // To be told of each move. The object's box grows to take in its new place.
  template <class BoxOf>
  void note_move(uint32_t index, BoxOf box_of) {
    if (is_built()) grow(index, box_of());
  }

  // At least those of `count` objects whose box_of(index) overlaps the box.
  template <class BoxOf>
  IndexSet near(const Bounds& box, size_t count, BoxOf box_of) {
    IndexSet found(count);
    if (count <= few) return found;
    if (!is_built() && ++asked_ == asks_to_build) {
      for (uint32_t index = 0; index < count; ++index) leaves_[index] = {box_of(index), index};
      build(leaves_.first(count));
    }
    if (is_built()) collect(box, found);
    return found;
  }

 private:
  static constexpr size_t few = 32;
  static constexpr uint32_t asks_to_build = 8;

  struct Node {
    Bounds box;
    uint32_t index;  // of a leaf's object
  };

  bool is_built() const { return asked_ == asks_to_build; }
  void build(std::span<Node> leaves);
  void build_node(uint32_t node, std::span<Node> leaves);
  void grow(uint32_t index, const Bounds& box);
  void collect(const Bounds& box, IndexSet& found) const;

  std::span<Node> leaves_;
  std::span<Node> nodes_;           // from 1; the children of n are 2n and 2n + 1
  std::span<uint32_t> leaf_nodes_;  // by index
  uint32_t asked_ = 0;
  size_t growths_left_ = 0;  // before the boxes are so loose that it is built again
};

}  // namespace fpssim
