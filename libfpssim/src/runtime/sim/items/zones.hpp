#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// Reports who enters and leaves, and hurts, launches and teleports them.
void apply_zones(const Sim& sim);

// For a new life; it reports nothing.
void leave_all_zones(const Sim& sim, uint32_t slot);

}  // namespace fpssim
