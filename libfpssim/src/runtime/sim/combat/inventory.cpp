#include "runtime/sim/combat/inventory.hpp"

#include <algorithm>

#include "runtime/sim/combat/rows.hpp"

namespace fpssim {
namespace {

// Sets them for the weapon, and for those that share its rounds.
void set_rounds(const Sim& sim, uint32_t slot, uint32_t index, int32_t rounds) {
  const std::span<Weapon> weapons = combat::weapons(sim, slot);
  weapons[index].ammo = rounds;
  const uint32_t type = sim.unchanged_weapon(slot, index).ammo_type;
  if (type == 0 || rounds == endless) return;
  for (uint32_t other = 0; other < weapons.size(); ++other) {
    if (other == index || !takes_ammo_type(sim, slot, other, type)) continue;
    weapons[other].ammo = rounds;
    weapons[other].magazine = std::min(weapons[other].magazine, rounds);
  }
}

// The actor's row for that type, or else one that is not in use.
SpareAmmo* spare_ammo_row(const Sim& sim, uint32_t slot, uint32_t type) {
  const std::span<SpareAmmo> rows = combat::spare_ammo(sim, slot);
  auto row = std::ranges::find(rows, type, &SpareAmmo::type);
  if (row == rows.end()) row = std::ranges::find(rows, 0U, &SpareAmmo::type);
  return row != rows.end() ? &*row : nullptr;
}

}  // namespace

bool takes_ammo_type(const SimView& sim, uint32_t slot, uint32_t index, uint32_t type) {
  const Weapon& weapon = sim.state.rows_of<Weapon>(slot)[index];
  return weapon.carried != 0 && weapon.ammo != endless &&
         sim.unchanged_weapon(slot, index).ammo_type == type;
}

int32_t rounds_of_type(const SimView& sim, uint32_t slot, uint32_t type) {
  if (type == 0) return 0;
  const std::span<const Weapon> weapons = sim.state.rows_of<Weapon>(slot);
  for (uint32_t index = 0; index < weapons.size(); ++index) {
    if (takes_ammo_type(sim, slot, index, type)) return weapons[index].ammo;
  }
  const std::span<const SpareAmmo> rows = sim.state.rows_of<SpareAmmo>(slot);
  const auto row = std::ranges::find(rows, type, &SpareAmmo::type);
  return row != rows.end() ? row->rounds : 0;
}

int32_t ammo_limit(const SimView& sim, uint32_t slot, uint32_t index) {
  const WeaponParams params = sim.weapon_params(slot, index);
  int32_t most = most_ammo(params);
  const size_t count = params.ammo_type != 0 ? sim.state.rows_of<Weapon>(slot).size() : 0;
  for (uint32_t other = 0; other < count && most != endless; ++other) {
    if (takes_ammo_type(sim, slot, other, params.ammo_type))
      most = std::max(most, most_ammo(sim.weapon_params(slot, other)));
  }
  return most;
}

int32_t full_magazine(const Weapon& weapon, const WeaponParams& params) {
  if (params.magazine == endless || weapon.ammo == endless) return params.magazine;
  return std::min(params.magazine, weapon.ammo);
}

void start_weapons(const Sim& sim, uint32_t slot) {
  const std::span<Weapon> weapons = combat::weapons(sim, slot);
  std::ranges::fill(weapons, Weapon{});
  std::ranges::fill(combat::spare_ammo(sim, slot), SpareAmmo{});
  const size_t count = sim.profile(slot).weapons.size();
  for (uint32_t index = 0; index < count; ++index) {
    const int32_t shared = rounds_of_type(sim, slot, sim.profile(slot).weapons[index].ammo_type);
    weapons[index].carried = 1;
    const int32_t own = sim.weapon_params(slot, index).ammo;
    set_rounds(sim, slot, index, own == endless ? own : std::max(own, shared));
  }
  for (uint32_t index = 0; index < count; ++index)
    weapons[index].magazine = full_magazine(weapons[index], sim.weapon_params(slot, index));
}

void fill_weapon(const Sim& sim, uint32_t slot, uint32_t index, int32_t ammo) {
  set_rounds(sim, slot, index, ammo);
  Weapon& weapon = combat::weapons(sim, slot)[index];
  weapon.magazine = full_magazine(weapon, sim.weapon_params(slot, index));
  weapon.reloaded_at = 0;
}

void give_rounds(const Sim& sim, uint32_t slot, uint32_t index, int32_t rounds) {
  set_rounds(sim, slot, index, combat::weapons(sim, slot)[index].ammo + rounds);
}

void give_spare_rounds(const Sim& sim, uint32_t slot, uint32_t type, int32_t rounds) {
  if (SpareAmmo* row = spare_ammo_row(sim, slot, type)) *row = {type, row->rounds + rounds};
}

void give_weapon(const Sim& sim, uint32_t slot, uint32_t index, uint32_t carried,
                 bool in_hand_at_once, int32_t rounds) {
  const Weapon* in_hand = weapon_in_hand(sim, slot);
  if (in_hand_at_once || in_hand == nullptr || in_hand->ammo == 0)
    combat::actor(sim, slot).weapon = static_cast<uint8_t>(index);
  const uint32_t type = sim.carried_weapon(slot, index, carried).ammo_type;
  const int64_t shared = rounds_of_type(sim, slot, type);
  combat::weapons(sim, slot)[index] = {.carried = carried};
  const int32_t own = rounds != 0 ? rounds : sim.weapon_params(slot, index).ammo;
  if (own == endless || type == 0) return fill_weapon(sim, slot, index, own);
  if (SpareAmmo* row = spare_ammo_row(sim, slot, type)) *row = {};
  fill_weapon(sim, slot, index,
              static_cast<int32_t>(std::min<int64_t>(own + shared, ammo_limit(sim, slot, index))));
}

}  // namespace fpssim
