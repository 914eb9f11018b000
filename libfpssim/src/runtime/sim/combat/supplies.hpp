// What a pickup is worth to an actor.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

constexpr uint32_t no_weapon = max_weapons;

// What a pickup would give an actor: an amount, and for rounds or a weapon, to which slot.
struct Gain {
  float amount = 0;
  uint32_t weapon = no_weapon;
  bool is_new_weapon = false;
};

// From the level's pickup of that index.
Gain gain_from(const SimView& sim, uint32_t slot, uint32_t index);

// Whether the actor would take the level's pickup of that index.
inline bool has_use_for(const SimView& sim, uint32_t slot, uint32_t pickup) {
  return gain_from(sim, slot, pickup).amount > 0;
}

}  // namespace fpssim
