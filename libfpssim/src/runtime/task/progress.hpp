#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// The metres that an actor has still to go to the goal. Every state has a value, be the actor dead
// or far from the navmesh, so the changes in it add up to nothing over any round trip.
float distance_to_go(const SimView& sim, uint32_t slot);

}  // namespace fpssim
