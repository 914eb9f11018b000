// Doors and lifts that have to be used, and doors that swing.
#pragma once

#include "runtime/sim/ai/intent.hpp"

namespace fpssim {

// Uses such a door if it is in the way of the intended move, or such a lift once it is aboard, and
// keeps out of the way of a door that swings open toward it.
void mind_doors(const SimView& sim, uint32_t slot, Intent& intent);

}  // namespace fpssim
