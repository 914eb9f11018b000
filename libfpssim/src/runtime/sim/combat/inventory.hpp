// The weapons that an actor carries, and their rounds. `index` is a weapon's, from 0.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// Null if the actor is unarmed.
inline const Weapon* weapon_in_hand(const SimView& sim, uint32_t slot) {
  const std::span<const Weapon> weapons = sim.state.rows_of<Weapon>(slot);
  const uint32_t index = sim.actor(slot).weapon;
  return index < weapons.size() && weapons[index].carried != 0 ? &weapons[index] : nullptr;
}

// The rounds in its magazine after a reload.
int32_t full_magazine(const Weapon& weapon, const WeaponParams& params);

// Whether it is carried, and draws on the actor's rounds of that type.
bool takes_ammo_type(const SimView& sim, uint32_t slot, uint32_t index, uint32_t type);
// In its weapons, or kept for one that it has still to find.
int32_t rounds_of_type(const SimView& sim, uint32_t slot, uint32_t type);
// The most rounds that it can have for that weapon.
int32_t ammo_limit(const SimView& sim, uint32_t slot, uint32_t index);

// Those of its archetype, for a new life.
void start_weapons(const Sim& sim, uint32_t slot);
// Leaves it loaded, with this many rounds in all.
void fill_weapon(const Sim& sim, uint32_t slot, uint32_t index, int32_t ammo);
void give_rounds(const Sim& sim, uint32_t slot, uint32_t index, int32_t rounds);
void give_spare_rounds(const Sim& sim, uint32_t slot, uint32_t type, int32_t rounds);
// `carried` is as in a Weapon row. It comes into the hand if asked, or if that has none to fire.
// It has `rounds`, or with 0 those of a new one.
void give_weapon(const Sim& sim, uint32_t slot, uint32_t index, uint32_t carried,
                 bool in_hand_at_once = false, int32_t rounds = 0);

}  // namespace fpssim
