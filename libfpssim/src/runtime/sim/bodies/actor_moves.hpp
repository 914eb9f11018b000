// Keeping track of how far actors have moved on this tick.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// Call it once an actor has moved from `start`, for the grid and for what is swept along its move.
FPSSIM_INLINE void note_move(const SimView& sim, uint32_t slot, Vec3 start) {
  Scratch& scratch = sim.scratch;
  const Vec3& position = sim.actor(slot).motion.position;
  const Vec3 moved = scratch.actor_ticks[slot].moved += position - start;
  scratch.widest_move = max(scratch.widest_move, max(std::fabs(moved.x), std::fabs(moved.y)));
  if (scratch.grid.active()) scratch.grid.put(slot, position);
}

// On this tick, in metres.
float longest_actor_move(const SimView& sim);

}  // namespace fpssim
