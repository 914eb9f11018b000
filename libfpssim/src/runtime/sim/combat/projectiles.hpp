#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// From the actor's weapon in hand. There must be room for it.
void launch(const Sim& sim, uint32_t slot, const WeaponParams& weapon, const Attack& attack,
            Vec3 position, Vec3 direction);

// Before anything moves.
void note_prop_starts(const SimView& sim);
// After everything has.
void advance_projectiles(const Sim& sim);

void clear_projectiles(const Sim& sim);

}  // namespace fpssim
