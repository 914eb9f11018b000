

#include "runtime/sim/combat/supplies.hpp"

#include <algorithm>

namespace fpssim {
namespace {

Gain rounds_for(const SimView& sim, uint32_t slot, uint32_t index, float offered) {
  const Weapon& weapon = sim.state.rows_of<Weapon>(slot)[index];
  if (weapon.carried == 0 || weapon.ammo == endless) return {};
  const int32_t room = sim.weapon_params(slot, index).ammo - weapon.ammo;
  return {static_cast<float>(std::clamp(room, 0, static_cast<int32_t>(offered))), index};
}

// To the weapon in hand if it has room, and otherwise to the next that has.
Gain ammo_gain(const SimView& sim, uint32_t slot, float offered) {
  const auto count = static_cast<uint32_t>(sim.state.rows_of<Weapon>(slot).size());
  for (uint32_t i = 0; i < count; ++i) {
    const Gain gain = rounds_for(sim, slot, (sim.actor(slot).weapon + i) % count, offered);
    if (gain.amount > 0) return gain;
  }
  return {};
}

// A weapon that it already has gives rounds instead.
Gain weapon_gain(const SimView& sim, uint32_t slot, const PickupSpec& pickup) {
  const std::span<const Weapon> weapons = sim.state.rows_of<Weapon>(slot);
  for (uint32_t i = 0; i < weapons.size(); ++i) {
    if (weapons[i].carried == 0) return {1, i, true};
    if (sim.unchanged_weapon(slot, i) == pickup.weapon)
      return rounds_for(sim, slot, i, pickup.params.amount);
  }
  return {};
}

}  // namespace

Gain gain_from(const SimView& sim, uint32_t slot, const PickupSpec& pickup) {
  const Actor& actor = sim.actor(slot);
  if (actor.health <= 0 || (pickup.params.players_only && actor.seat == 0)) return {};
  switch (pickup.params.kind) {
    case PickupKind::health:
      return {min(pickup.params.amount, sim.params(slot).health.max - actor.health)};
    case PickupKind::item: return {pickup.params.amount == unlimited ? 1 : pickup.params.amount};
    case PickupKind::ammo: return ammo_gain(sim, slot, pickup.params.amount);
    default: return weapon_gain(sim, slot, pickup);
  }
}

}  // namespace fpssim
