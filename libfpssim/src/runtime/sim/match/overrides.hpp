// Parameters that are drawn for an actor, or set while the game runs.
#pragma once

#include "runtime/sim/core/refusal.hpp"
#include "runtime/sim/core/sim.hpp"

namespace fpssim {

struct SetResult {
  Refusal refusal = Refusal::none;
  KeyClash clash;           // for `clashing_keys`
  int64_t projectiles = 0;  // that would be needed, for `projectiles_full`
};

// An edit. The value must be in range, and a weapon or a brain that it concerns must exist. With
// `checks_capacity`, it refuses a weapon that could outgrow the default room for projectiles.
SetResult set_parameter(const Sim& sim, const Override& change, bool checks_capacity);

// There must be room for it. It takes effect at the next `cache_overrides`.
void store_override(const Sim& sim, const Override& change);
// Gives a new actor what was drawn for its archetype, unless it has a draw of its own.
void inherit_draws(const Sim& sim, uint32_t slot);
// Those of the weapons from the first to the last, which count from 1. The actor's own are at 0.
void remove_overrides(const Sim& sim, uint32_t slot, size_t first_weapon,
                      size_t last_weapon = max_weapons);

}  // namespace fpssim
