#include "runtime/sim/core/override_index.hpp"

#include <algorithm>
#include <bit>

namespace fpssim {

OverrideIndex::OverrideIndex(size_t most, Arena& arena) {
  if (most <= few) return;
  latest_ = arena.raw_array<uint32_t>(std::bit_ceil(most));
  earlier_ = arena.raw_array<uint32_t>(most);
  found_ = arena.raw_array<Override>(most);
}

std::span<const Override> OverrideIndex::gather(std::span<const Override> all, uint32_t slot) {
  const size_t mask = latest_.size() - 1;
  if (linked_ == 0) std::ranges::fill(latest_, 0);
  for (; linked_ < all.size(); ++linked_)
    earlier_[linked_] = std::exchange(latest_[all[linked_].slot & mask], linked_ + 1);
  size_t first = found_.size();
  for (uint32_t row = latest_[slot & mask]; row != 0; row = earlier_[row - 1])
    found_[--first] = all[row - 1];
  return found_.subspan(first);
}

}  // namespace fpssim
