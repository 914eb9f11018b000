// How things that are not meshes look to a sensor's rays.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// Those within `range` of the actor's eye, in scratch.sights.
std::span<RayTarget> gather_ray_targets(const SimView& sim, uint32_t slot, float range,
                                        uint32_t mask);

}  // namespace fpssim
