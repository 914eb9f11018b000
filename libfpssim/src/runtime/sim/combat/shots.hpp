// What one pull of the trigger sends out.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

Vec3 muzzle_from_feet(const SimView& sim, uint32_t slot, Vec3 muzzle_offset, float yaw);

// Returns false, having done nothing, if a touch has nobody in range or projectiles have no room.
bool shoot(const Sim& sim, uint32_t slot, const WeaponParams& weapon, Vec3 muzzle_offset);

}  // namespace fpssim
