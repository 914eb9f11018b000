
#include "runtime/sim/combat/inventory.hpp"

#include <algorithm>

#include "runtime/sim/combat/rows.hpp"

namespace fpssim {

int32_t full_magazine(const Weapon& weapon, const WeaponParams& params) {
  if (params.magazine == endless || weapon.ammo == endless) return params.magazine;
  return std::min(params.magazine, weapon.ammo);
}

void fill_weapon(const Sim& sim, uint32_t slot, uint32_t index, int32_t ammo) {
  Weapon& weapon = combat::weapons(sim, slot)[index];
  weapon.ammo = ammo;
  weapon.magazine = full_magazine(weapon, sim.weapon_params(slot, index));
  weapon.reloaded_at = 0;
}

void give_rounds(const Sim& sim, uint32_t slot, uint32_t index, int32_t rounds) {
  combat::weapons(sim, slot)[index].ammo += rounds;
}

void give_weapon(const Sim& sim, uint32_t slot, uint32_t index, uint32_t carried,
                 bool in_hand_at_once) {
  const Weapon* in_hand = weapon_in_hand(sim, slot);
  if (in_hand_at_once || in_hand == nullptr || in_hand->ammo == 0)
    combat::actor(sim, slot).weapon = static_cast<uint8_t>(index);
  combat::weapons(sim, slot)[index] = {.carried = carried};
  fill_weapon(sim, slot, index, sim.weapon_params(slot, index).ammo);
}

}  // namespace fpssim
