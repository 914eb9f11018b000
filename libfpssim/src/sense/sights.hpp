// How things that are not meshes look to a sensor's rays.
#pragma once

#include "sim/sim.hpp"

namespace fpssim {

constexpr Solid pickup_solid(const Pickup& pickup) {
  return cylinder_solid(pickup.position + vertical(0.3F), 0.3F, 0.6F);
}

// Those within `range` of the actor's eye, in scratch.sights.
std::span<const Sight> gather_sights(const Sim& sim, uint32_t slot, float range, uint32_t mask);

}  // namespace fpssim
