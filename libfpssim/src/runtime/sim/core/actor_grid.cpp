#include "runtime/sim/core/actor_grid.hpp"

#include <algorithm>
#include <bit>

namespace fpssim {

ActorGrid::ActorGrid(uint32_t slots, Arena& arena)
    : heads_(arena.raw_array<uint32_t>(std::bit_ceil(4 * slots + 1))),
      entries_(arena.array<Entry>(slots)),
      row_step_(static_cast<uint32_t>(static_cast<double>(heads_.size()) * 0.618) | 1U) {}

void ActorGrid::activate(float reach, float cell_size) {
  std::fill(heads_.begin(), heads_.end(), end);
  std::fill(entries_.begin(), entries_.end(), Entry{});
  feet_bounds_ = {};
  reach_ = reach;
  cell_size_ = cell_size;
  active_ = true;
}

void ActorGrid::add(uint32_t slot, Vec3 feet, float reach) {
  entries_[slot].reach = reach;
  put(slot, feet);
}

void ActorGrid::put(uint32_t slot, Vec3 feet) {
  if (!active_) return;
  feet_bounds_ = merged(feet_bounds_, feet);
  Entry& entry = entries_[slot];
  const Cell cell = cell_of(feet);
  entry.x = feet.x;
  entry.y = feet.y;
  if (entry.present) {
    if (entry.cell == cell) return;
    uint32_t* link = &heads_[bucket_of(entry.cell)];
    while (*link != slot) link = &entries_[*link].next;
    *link = entry.next;
  }
  uint32_t& head = heads_[bucket_of(cell)];
  entry.cell = cell;
  entry.next = head;
  entry.present = true;
  head = slot;
}

}  // namespace fpssim
