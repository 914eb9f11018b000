// How to aim a projectile that flies in an arc, such as a grenade.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

constexpr bool is_thrown(const WeaponParams& weapon) {
  return weapon.kind == WeaponKind::projectile && weapon.gravity > 0 &&
         (weapon.bounce > 0 || weapon.fuse != never || weapon.loft != 0);
}

// The view that sends it from the actor's muzzle to the point, by the flatter of the two arcs.
// Nothing if that is out of its reach or behind cover.
std::optional<Vec3> view_for_throw(const SimView& sim, uint32_t slot, const WeaponParams& weapon,
                                   Vec3 point);

}  // namespace fpssim
