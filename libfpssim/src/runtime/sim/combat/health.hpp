// All that changes an actor's health. One at zero dies later in the tick, in sim/match.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// For a new life: full health and its own weapons.
void start_combat(const Sim& sim, uint32_t slot);

// One hit, with knockback along the horizontal part of `away`. It is reported at `point`.
void hurt(const Sim& sim, uint32_t slot, const Attack& attack, Vec3 away, Vec3 point);
// The same as an edit, which the next tick reports. `attacker` is a slot, or no_slot.
void damage_actor(const Sim& sim, uint32_t slot, float amount, uint32_t attacker);
void report_damage_by_edits(const Sim& sim, uint32_t slot);

// Up to `health.max`.
void heal(const Sim& sim, uint32_t slot, float amount);
// Nobody is to blame for what it loses.
void set_health(const Sim& sim, uint32_t slot, float health);
// After a change of `health.max` from `old_max`. An unhurt actor stays so.
void refit_health(const Sim& sim, uint32_t slot, float old_max);

// Once its brain has had the chance to notice.
void forget_hurt(const Sim& sim, uint32_t slot);

}  // namespace fpssim
