// Muzzle flashes and marks. They are for showing, and never influence play.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

void add_effect(const Sim& sim, fps_effect_kind kind, uint32_t actor_id, Vec3 position,
                Vec3 normal);

// Ended effects stay in the list until their room is needed, so that a tick spends nothing on them.
inline bool is_showing(const SimView& sim, const Effect& effect) {
  return effect.ends_at > sim.now();
}

}  // namespace fpssim
