// All that changes an actor's health and armour. One at zero dies later in the tick, in sim/match.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// What a hit has besides its Attack.
struct HitDetails {
  uint32_t weapon = 0;      // the label of its name
  uint32_t projectile = 0;  // an id
  uint32_t part = 0;        // an fps_hit_zone
  float lift = 0;           // the share of the upward part of its direction that knockback keeps
  bool ignores_armor = false;

  void describe(Event& event) const {
    event.weapon = weapon;
    event.projectile = projectile;
    event.part = part;
  }
};

// For a new life: full health and its own armour and weapons.
void start_combat(const Sim& sim, uint32_t slot);

// One hit, with knockback along `away`. It is reported at `point`.
void hurt(const Sim& sim, uint32_t slot, const Attack& attack, Vec3 away, Vec3 point,
          const HitDetails& details = {});
// The same as an edit, which the next tick reports. `attacker` is a slot, or no_slot.
void damage_actor(const Sim& sim, uint32_t slot, float amount, uint32_t attacker);
void report_damage_by_edits(const Sim& sim, uint32_t slot);

// This tick's falls, regeneration and decay, once the actors have moved.
void update_health(const Sim& sim);

// Up to `health.max`, or past it by `health.overheal`.
void heal(const Sim& sim, uint32_t slot, float amount, bool overheals = false);
// Nobody is to blame for what it loses.
void set_health(const Sim& sim, uint32_t slot, float health);
// Up to the most that it can wear.
void set_armor(const Sim& sim, uint32_t slot, float armor);
// After a change of its parameters, where `health.max` was `old_max`. An unhurt actor stays so.
void refit_health(const Sim& sim, uint32_t slot, float old_max);

// Once its brain has had the chance to notice.
void forget_hurt(const Sim& sim, uint32_t slot);

}  // namespace fpssim
