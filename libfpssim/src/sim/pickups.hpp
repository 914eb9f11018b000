#pragma once

#include "sim/sim.hpp"

namespace fpssim {

void start_pickups(const Sim& sim);
// Whether the actor would take it.
bool has_use_for(const Sim& sim, uint32_t slot, uint32_t pickup);
void collect_pickups(const Sim& sim);

}  // namespace fpssim
