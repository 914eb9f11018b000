// What one pull of the trigger sends out.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

Vec3 muzzle_from_feet(const SimView& sim, uint32_t slot, Vec3 muzzle_offset, float yaw);

// What `loft` adds to the upward part of an aim of unit length.
inline float loft_slope(const WeaponParams& weapon) {
  const SinCos loft = sin_cos(weapon.loft);
  return loft.sin / loft.cos;
}

// The degrees by which a shot of the weapon in hand would stray on that tick, bloom included.
float spread_at(const SimView& sim, uint32_t slot, const WeaponParams& weapon, uint32_t tick);

// Returns false, having done nothing, if a touch has nobody in range or projectiles have no room.
bool shoot(const Sim& sim, uint32_t slot, const WeaponParams& weapon, Vec3 muzzle_offset);

}  // namespace fpssim
