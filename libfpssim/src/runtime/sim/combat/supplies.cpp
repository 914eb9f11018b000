#include "runtime/sim/combat/supplies.hpp"

#include <algorithm>

#include "runtime/sim/combat/inventory.hpp"

namespace fpssim {
namespace {

// A pickup with no `amount` offers a weapon's whole load.
float rounds_that_fit(int32_t room, float offered, int32_t load) {
  const int32_t rounds = offered == unlimited && load > 0 ? load : static_cast<int32_t>(offered);
  return static_cast<float>(std::clamp(room, 0, rounds));
}

Gain rounds_for(const SimView& sim, uint32_t slot, uint32_t index, float offered,
                const WeaponParams* source = nullptr) {
  const Weapon& weapon = sim.state.rows_of<Weapon>(slot)[index];
  if (weapon.carried == 0 || weapon.ammo == endless) return {};
  const WeaponParams params = sim.weapon_params(slot, index);
  const int32_t load = params.max_ammo == endless ? 0 : (source != nullptr ? *source : params).ammo;
  return {rounds_that_fit(ammo_limit(sim, slot, index) - weapon.ammo, offered, load), index};
}

// For a weapon that it may find later.
Gain spare_rounds_for(const SimView& sim, uint32_t slot, const PickupSpec& pickup) {
  int32_t most = 0;
  int32_t load = 0;
  for (const WeaponParams& weapon : sim.model.weapons) {
    if (weapon.ammo_type != pickup.ammo_type) continue;
    most = std::max(most, most_ammo(weapon));
    load = std::max(load, weapon.ammo);
  }
  const int32_t room = most - rounds_of_type(sim, slot, pickup.ammo_type);
  return {rounds_that_fit(room, pickup.params.amount, load)};
}

// To the weapon in hand if it has room, and otherwise to the next that has.
Gain ammo_gain(const SimView& sim, uint32_t slot, const PickupSpec& pickup) {
  const auto count = static_cast<uint32_t>(sim.state.rows_of<Weapon>(slot).size());
  const uint32_t type = pickup.ammo_type;
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t index = (sim.actor(slot).weapon + i) % count;
    if (type != 0 && !takes_ammo_type(sim, slot, index, type)) continue;
    const Gain gain = rounds_for(sim, slot, index, pickup.params.amount);
    if (gain.amount > 0 || type != 0) return gain;
  }
  return type != 0 ? spare_rounds_for(sim, slot, pickup) : Gain{};
}

// A weapon that it already has gives rounds instead.
Gain weapon_gain(const SimView& sim, uint32_t slot, const PickupSpec& pickup, int32_t rounds) {
  const float offered = rounds != 0 ? static_cast<float>(rounds) : pickup.params.amount;
  const std::span<const Weapon> weapons = sim.state.rows_of<Weapon>(slot);
  for (uint32_t i = 0; i < weapons.size(); ++i) {
    if (weapons[i].carried == 0) return {1, i, true};
    if (is_same_weapon(sim.unchanged_weapon(slot, i), pickup.weapon))
      return rounds_for(sim, slot, i, offered, &pickup.weapon);
  }
  return {};
}

}  // namespace

Gain gain_from(const SimView& sim, uint32_t slot, uint32_t index) {
  const PickupSpec& pickup = sim.objects().pickups[index];
  const Actor& actor = sim.actor(slot);
  const PickupParams& params = pickup.params;
  if (actor.health <= 0 || (params.players_only && actor.seat == 0)) return {};
  const HealthParams& health = sim.params(slot).health;
  switch (params.kind) {
    case PickupKind::health:
      return {
          min(params.amount, (params.overheal ? most_health(health) : health.max) - actor.health)};
    case PickupKind::armor: return {min(params.amount, most_armor(health) - actor.armor)};
    case PickupKind::ammo: return ammo_gain(sim, slot, pickup);
    case PickupKind::weapon:
      return weapon_gain(sim, slot, pickup, sim.state.rows<Pickup>()[index].rounds);
    default: return {params.amount == unlimited ? 1 : params.amount};
  }
}

}  // namespace fpssim
