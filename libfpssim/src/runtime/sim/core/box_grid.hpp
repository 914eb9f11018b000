// Finds the objects near a place without looking at them all.
#pragma once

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

  void clear() { has_all_ = false; }
  bool has_all() const { return has_all_; }
  // Only after `clear`.
  void add(uint32_t index) {
    words_[index / 64] = word(index / 64) | uint64_t{1} << index % 64;
    used_words_ |= uint64_t{1} << index / 64;
  }

  Iterator begin() const { return {*this, first_from(0)}; }
  uint32_t end() const { return count_; }

 private:
  uint64_t word(uint32_t number) const {
    return (used_words_ >> number & 1U) != 0 ? words_[number] : 0;
  }

  uint32_t first_from(uint32_t index) const {
    if (has_all_ || index >= count_) return index;
    if (const uint64_t rest = word(index / 64) >> index % 64) return index + std::countr_zero(rest);
    const uint64_t later = used_words_ & ~uint64_t{1} << index / 64;
    if (later == 0) return count_;
    const int next = std::countr_zero(later);
    return 64 * next + std::countr_zero(words_[next]);
  }

  static_assert(max_objects <= 64 * 64);

  uint32_t count_;
  bool has_all_ = true;
  uint64_t used_words_ = 0;  // a bit for each; the others are not initialised
  std::array<uint64_t, 64> words_;
};

// Upright columns of several sizes, hashed into buckets. A box is held by its lowest corner, in a
// column that is at least as wide as it is. The grid is filled only once a state has been asked
// about often enough for that to pay.
class BoxGrid {
 public:
  BoxGrid(size_t most, Arena& arena);

  // For another state, or one in which everything has moved.
  void forget() { asked_ = 0; }
  // To be told of each move.
  template <class BoxOf>
  void note_move(uint32_t index, BoxOf box_of) {
    if (is_filled()) move(index, box_of());
  }

  // At least those of `count` objects whose box_of(index) overlaps the box.
  template <class BoxOf>
  IndexSet near(const Bounds& box, size_t count, BoxOf box_of) {
    IndexSet found(count);
    if (count <= few) return found;
    if (!is_filled() && ++asked_ == asks_to_fill) {
      empty();
      for (uint32_t index = 0; index < count; ++index) add(index, box_of(index));
    }
    if (is_filled()) collect(box, found);
    return found;
  }

 private:
  static constexpr size_t few = 32;
  static constexpr uint32_t asks_to_fill = 4;
  static constexpr uint32_t sizes = 9;
  static constexpr uint32_t none = UINT32_MAX;

  struct Entry {
    Bounds box;
    uint32_t bucket;
    uint32_t next;
  };

  bool is_filled() const { return asked_ == asks_to_fill; }
  uint32_t bucket_of(uint32_t size, int32_t x, int32_t y) const;
  void empty();
  void add(uint32_t index, const Bounds& box);
  void move(uint32_t index, const Bounds& box);
  void collect(const Bounds& box, IndexSet& found) const;

  std::span<uint32_t> heads_;
  std::span<Entry> entries_;
  std::array<float, sizes> widest_{};  // m, of the boxes in columns of each size
  uint32_t used_sizes_ = 0;            // a bit for each
  uint32_t asked_ = 0;
};

}  // namespace fpssim
