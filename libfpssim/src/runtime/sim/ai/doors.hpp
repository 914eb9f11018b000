// Doors and lifts that have to be used, and doors that swing.
#pragma once

#include "runtime/sim/ai/intent.hpp"

namespace fpssim {

// Whether it is shut, and its own `trigger` or one of the scenario's would open it for this actor.
bool opens_by_use(const SimView& sim, uint32_t slot, uint32_t platform);
// Uses such a door if it is in the way of the intended move, or such a lift once it is aboard, and
// keeps out of the way of a door that swings open toward it.
void mind_doors(const SimView& sim, uint32_t slot, Intent& intent);

}  // namespace fpssim
