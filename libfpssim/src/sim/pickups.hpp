#pragma once

#include "sim/sim.hpp"

namespace fpssim {

// How it looks to sensors.
constexpr Solid pickup_solid(const Pickup& pickup) {
  return cylinder_solid(pickup.position + vertical(0.3F), 0.3F, 0.6F);
}

void start_pickups(const Sim& sim);
// Whether the actor would take it.
bool has_use_for(const Sim& sim, uint32_t slot, uint32_t pickup);
void collect_pickups(const Sim& sim);

}  // namespace fpssim
