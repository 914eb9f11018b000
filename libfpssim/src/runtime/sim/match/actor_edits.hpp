// Edits that bring an actor into the game, move it and take it out. Their arguments must be valid.
#pragma once

#include "runtime/sim/core/refusal.hpp"
#include "runtime/sim/core/sim.hpp"

namespace fpssim {

struct SpawnEdit {
  uint32_t profile = 0;
  int32_t team = 0;       // a number, or own_team
  std::string_view name;  // empty for archetype#id
  Placement placement;
};

// The new actor's id is the game's `last_id`. The next tick reports it.
Refusal spawn_actor(const Sim& sim, const SpawnEdit& edit);
void report_spawn_by_edit(const Sim& sim, uint32_t slot);

// For a living actor.
Refusal teleport_actor(const Sim& sim, uint32_t slot, const Placement& to);

// For good, and with no event.
void remove_actor(const Sim& sim, uint32_t slot);

// `carried` is as in a Weapon row. It takes the place of the same weapon, or a free one, or else
// that of the weapon in hand, and comes into the hand fully loaded.
Refusal arm_actor(const Sim& sim, uint32_t slot, uint32_t carried, const WeaponParams& weapon);

// A new life at once, for the living too. A spawned actor whose name has been taken is refused.
Refusal respawn_actor(const Sim& sim, uint32_t slot);

}  // namespace fpssim
