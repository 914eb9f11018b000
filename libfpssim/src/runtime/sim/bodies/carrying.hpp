// What a moving prop or platform does to those on it and in its way.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// Moves an actor other than by its own input.
void displace(const Sim& sim, uint32_t slot, const Motion& motion);
// Moves it out of whatever came into it, by at most `limit`. False if it cannot go.
bool shove_actor(const Sim& sim, uint32_t slot, float limit);

// Call it once the object has moved by `move`, to within `bounds`. Riders go along, and those in
// the way are pushed. If somebody would be crushed, all are put back and it returns false.
bool make_way(const Sim& sim, uint32_t object, const Bounds& bounds, Vec3 move);

}  // namespace fpssim
