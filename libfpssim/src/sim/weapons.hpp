// Triggers, ammunition, reloading and switching.
#pragma once

#include "sim/sim.hpp"

namespace fpssim {

// Null if the actor is unarmed.
Weapon* weapon_in_hand(const Sim& sim, uint32_t slot);
// Gives it all the rounds that its parameters allow.
void fill_weapon(Weapon& weapon, const WeaponParams& params);

void fire_weapons(const Sim& sim);

}  // namespace fpssim
