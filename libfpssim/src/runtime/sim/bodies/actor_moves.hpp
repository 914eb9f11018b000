// Keeping track of how far actors have moved on this tick.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// Call it once an actor has moved from `start`, for the grid and for what is swept along its move.
void note_move(const SimView& sim, uint32_t slot, Vec3 start);

// On this tick, in metres.
float longest_actor_move(const SimView& sim);

}  // namespace fpssim
