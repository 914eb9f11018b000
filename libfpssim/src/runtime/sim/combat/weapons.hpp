// Triggers, reloading and switching.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

void fire_weapons(const Sim& sim);

// So that a held button counts as pressed afresh.
void release_trigger(const Sim& sim, uint32_t slot);

}  // namespace fpssim
