#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// Before anything moves.
void note_prop_starts(const SimView& sim);
// After everything has.
void advance_projectiles(const Sim& sim);

void clear_projectiles(const Sim& sim);

}  // namespace fpssim
