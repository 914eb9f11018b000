// Doors that open when they are used.
#pragma once

#include "runtime/sim/ai/intent.hpp"

namespace fpssim {

// Whether it is shut, and its own `trigger` or one of the scenario's would open it for this actor.
bool opens_by_use(const SimView& sim, uint32_t slot, uint32_t platform);
// Turns to such a door if it is in the way of the intended move, and uses it.
void use_door_ahead(const SimView& sim, uint32_t slot, Intent& intent);

}  // namespace fpssim
