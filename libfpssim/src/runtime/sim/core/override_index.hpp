// Finds one actor's overrides without looking at everybody's.
#pragma once

#include "runtime/memory/lists.hpp"
#include "runtime/schema/rows/match_rows.hpp"

namespace fpssim {

// It notices rows that are added or changed, and has to be told when any is removed.
class OverrideIndex {
 public:
  OverrideIndex(size_t most, Arena& arena);

  void forget() { linked_ = 0; }
  // At least those of `all` that have this `slot`, in order. The next call overwrites them.
  std::span<const Override> rows_of(std::span<const Override> all, uint32_t slot) {
    return all.size() <= few ? all : gather(all, slot);
  }

 private:
  static constexpr size_t few = 32;

  std::span<const Override> gather(std::span<const Override> all, uint32_t slot);

  // Rows count from 1, and 0 ends a chain.
  std::span<uint32_t> latest_;   // by a hash of the slot
  std::span<uint32_t> earlier_;  // by row: the one before it with that hash
  std::span<Override> found_;
  uint32_t linked_ = 0;
};

}  // namespace fpssim
