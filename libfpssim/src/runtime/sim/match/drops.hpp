#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// Puts what its `health.drops` names on the floor below an actor who has died.
void leave_drops(const Sim& sim, uint32_t slot);

}  // namespace fpssim
