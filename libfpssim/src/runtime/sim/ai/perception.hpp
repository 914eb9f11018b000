// Choosing a target and seeing it.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// Sorts the living so that nobody has to look through their own team for enemies.
void find_minority(const SimView& sim);

// If a look is due, updates the brain's target, whether it is visible and where it was last seen.
// Returns the target's slot, or no_slot.
uint32_t perceive(const Sim& sim, uint32_t slot);
// For a brain that does not think on this tick.
void stop_looking(const Sim& sim, uint32_t slot);

}  // namespace fpssim
