// How things that are not meshes look to a sensor's rays.
#pragma once

#include "sim/sim.hpp"

namespace fpssim {

// Those within `range` of the actor's eye, in scratch.sights.
std::span<Sight> gather_sights(const Sim& sim, uint32_t slot, float range, uint32_t mask);

}  // namespace fpssim
