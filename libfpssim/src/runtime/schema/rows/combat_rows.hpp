// The rows that sim/combat owns.
#pragma once

#include "runtime/schema/field_list.hpp"
#include "runtime/schema/rows/row.hpp"

// clang-format off
namespace fpssim {

struct ActorCombat {
  FPSSIM_FIELDS(ActorCombat,
      (float, health),             // it dies on the tick on which this reaches 0
      (float, armor),
      (uint32_t, vulnerable_at),   // after a hit
      (uint32_t, regenerates_at),  // likewise, if it has a `regeneration_delay`
      (uint32_t, attacker),        // the id of the last to hurt it, or 0
      (int32_t, attacker_team),    // as it was then
      (float, unreported_damage),  // from edits, for the next tick's events
      (uint8_t, fire_held),        // on the last tick
      (uint8_t, weapon),           // the one in hand, counted from 0
      (uint8_t, hurt),             // since its brain last looked
      (uint8_t, has_power_ups, derived))  // one of its PowerUp rows is in use
};

struct Weapon {
  static constexpr RowInfo info{"weapon", true};
  FPSSIM_FIELDS(Weapon,
      (uint32_t, carried),      // 0: none; 1: its own; 2 + a pickup's index; a NamedWeapon's key
      (uint32_t, ready_at),     // to fire again
      (uint32_t, steady_at),    // its bloom has worn off
      (uint32_t, reloaded_at),  // 0 unless it is reloading
      (int32_t, charge),        // ticks for which the trigger was held
      (uint32_t, muzzle),       // the index of the next to fire
      (int32_t, ammo),          // rounds, with those in the magazine; or `endless`
      (int32_t, magazine))      // rounds, or `endless`
};

// Rounds of a type for which the actor has no weapon yet.
struct SpareAmmo {
  static constexpr RowInfo info{"spare_ammo", true};
  FPSSIM_FIELDS(SpareAmmo,
      (uint32_t, type),  // the label of its name; 0 if the row is not in use
      (int32_t, rounds))
};

struct PowerUp {
  static constexpr RowInfo info{"power_up", true};
  FPSSIM_FIELDS(PowerUp,
      (uint32_t, pickup),   // the index of the one whose effect it is
      (uint32_t, ends_at))  // 0 if the row is not in use
};

// What one attack does, copied from the weapon so that it outlives its shooter.
struct Attack {
  FPSSIM_FIELDS(Attack,
      (uint32_t, attacker),    // an id, or 0
      (int32_t, team),         // the attacker's
      (float, damage),         // health
      (float, knockback),      // m/s, for actors
      (float, impulse),        // N s, for props
      (float, splash_radius),  // m
      (float, blast_noise),    // m; 0 if nobody was listening
      (uint32_t, mask))        // the layers that it hits
};

struct Projectile {
  static constexpr RowInfo info{"projectile"};
  FPSSIM_FIELDS(Projectile,
      (Vec3, position),     // m
      (Vec3, velocity),     // m/s
      (float, gravity),     // m/s²
      (uint32_t, ends_at),  // unless it hits something first
      (uint32_t, id),       // from 1
      (uint32_t, weapon),   // the label of its name
      (uint16_t, variant),  // which of the model's weapons of that name, from 1; 0 for a plain shot
      (uint16_t, pierced))  // bodies so far
  Attack attack;

  static constexpr auto fields() {
    return with_part(own_fields(), Attack::own_fields(), offsetof(Projectile, attack));
  }
};

struct Effect {
  static constexpr RowInfo info{.name = "effect", .hashed = false};
  FPSSIM_FIELDS(Effect,
      (Vec3, position),     // m
      (Vec3, normal),       // of unit length
      (uint32_t, kind),     // an fps_effect_kind
      (uint32_t, actor),    // the id of the shooter
      (uint32_t, ends_at))  // it stays in the list until its room is needed
};

}  // namespace fpssim
// clang-format on
