#pragma once

#include "sim/sim.hpp"

namespace fpssim {

// Bends a horizontal direction of unit length round the first body in the way within `distance`.
// The actor in `goal_slot` is walked into.
Vec3 steer(const Sim& sim, uint32_t slot, Vec3 direction, float distance, uint32_t goal_slot);

}  // namespace fpssim
