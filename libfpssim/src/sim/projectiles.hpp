#pragma once

#include "sim/sim.hpp"

namespace fpssim {

// Before anything moves.
void note_prop_starts(const Sim& sim);
// After everything has.
void advance_projectiles(const Sim& sim);

}  // namespace fpssim
