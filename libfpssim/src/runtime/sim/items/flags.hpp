// Taking, dropping, returning and capturing flags.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// After the deaths. It notes each capture in the captor's ActorTick.
void move_flags(const Sim& sim);
// If the actor carries one, where it was on the last tick.
void drop_flag_of(const Sim& sim, uint32_t slot);
// With no event.
void send_flag_home(const Sim& sim, uint32_t index);

}  // namespace fpssim
