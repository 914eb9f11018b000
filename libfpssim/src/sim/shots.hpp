// What one pull of the trigger sends out.
#pragma once

#include "sim/sim.hpp"

namespace fpssim {

// Returns false, having done nothing, if a touch has nobody in range or projectiles have no room.
bool shoot(const Sim& sim, uint32_t slot, const WeaponParams& weapon, Vec3 muzzle_offset);

}  // namespace fpssim
