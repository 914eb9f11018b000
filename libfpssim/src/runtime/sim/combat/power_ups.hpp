// The effects of pickups, for as long as they last.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// `pickup` is an index. An effect that the actor already has lasts that much longer.
void give_power_up(const Sim& sim, uint32_t slot, uint32_t pickup);
// Those whose time is up, once they have acted on this tick.
void expire_power_ups(const Sim& sim);
void clear_power_ups(const Sim& sim, uint32_t slot);

// Until the last of its power-ups ends.
Ticks power_up_ticks(const SimView& sim, uint32_t slot);

}  // namespace fpssim
