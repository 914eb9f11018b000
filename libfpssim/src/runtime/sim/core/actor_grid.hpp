// Finds the actors near a place without looking at them all.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/math/bounds.hpp"
#include "runtime/memory/arena.hpp"

namespace fpssim {

// Upright columns, hashed into buckets. It holds each actor by its feet.
class ActorGrid {
 public:
  ActorGrid(uint32_t slots, Arena& arena);

  bool active() const { return active_; }
  void deactivate() { active_ = false; }
  // Empties it. No actor may extend more than `reach` sideways from its feet.
  void activate(float reach, float cell_size);
  // Adds an actor that extends this far sideways from its feet.
  void add(uint32_t slot, Vec3 feet, float reach);
  // Moves one that was added.
  void put(uint32_t slot, Vec3 feet);

  float cell_size() const { return cell_size_; }
  // Seen from above, every actor lies within this.
  Bounds extent() const { return grown(feet_bounds_, {reach_, reach_, unlimited}); }

  // Visits, once each and in no set order, at least the actors that extend into the box.
  template <class Visit>
  void for_each(const Bounds& box, Visit&& visit) const {
    const Bounds feet = grown(box, {reach_, reach_, unlimited});
    const Cell low = cell_of(max(feet.low, feet_bounds_.low));
    const Cell high = cell_of(min(feet.high, feet_bounds_.high));
    if (high.x < low.x || high.y < low.y) return;
    if (int64_t{high.x - low.x + 1} * (high.y - low.y + 1) >
        static_cast<int64_t>(entries_.size())) {
      for (uint32_t slot = 0; slot < entries_.size(); ++slot) {
        if (entries_[slot].present) visit(slot);
      }
      return;
    }
    // Sifting without a branch, a handful at a time, is much quicker in a dense crowd.
    std::array<uint32_t, 16> found{};
    size_t count = 0;
    const auto flush = [&] {
      for (size_t i = 0; i < count; ++i) visit(found[i]);
      count = 0;
    };
    for (Cell cell = low; cell.y <= high.y; ++cell.y) {
      for (cell.x = low.x; cell.x <= high.x; ++cell.x) {
        for (uint32_t slot = heads_[bucket_of(cell)]; slot != end; slot = entries_[slot].next) {
          found[count] = slot;
          if (entries_[slot].cell == cell) count += entries_[slot].extends_into(box) ? 1 : 0;
          if (count == found.size()) flush();
        }
      }
    }
    flush();
  }

 private:
  static constexpr uint32_t end = 0xffff'ffff;

  struct Cell {
    int32_t x = 0;
    int32_t y = 0;
    friend bool operator==(Cell, Cell) = default;
  };
  struct Entry {
    Cell cell;
    float x = 0;
    float y = 0;
    float reach = 0;
    uint32_t next = end;
    bool present = false;

    bool extends_into(const Bounds& box) const {
      return max(max(box.low.x - x, x - box.high.x), max(box.low.y - y, y - box.high.y)) <= reach;
    }
  };

  Cell cell_of(Vec3 p) const {
    // The offset makes truncation round down.
    const auto index = [&](float v) {
      return static_cast<int32_t>(clamp(v / cell_size_, -3e4F, 3e4F) + 32768);
    };
    return {index(p.x), index(p.y)};
  }
  // Neighbours in a row share a cache line.
  size_t bucket_of(Cell cell) const {
    return (static_cast<uint32_t>(cell.x) + static_cast<uint32_t>(cell.y) * row_step_) &
           (heads_.size() - 1);
  }

  std::span<uint32_t> heads_;
  std::span<Entry> entries_;
  uint32_t row_step_;
  Bounds feet_bounds_;
  float reach_ = 0;
  float cell_size_ = 1;
  bool active_ = false;
};

}  // namespace fpssim
