
#include "runtime/sim/combat/weapons.hpp"

#include <algorithm>

#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/combat/rows.hpp"
#include "runtime/sim/combat/shots.hpp"

namespace fpssim {
namespace {

void switch_weapon(const Sim& sim, uint32_t slot, uint32_t wanted) {
  ActorCombat& actor = combat::actor(sim, slot);
  const std::span<Weapon> weapons = combat::weapons(sim, slot);
  if (wanted == actor.weapon || wanted >= weapons.size() || weapons[wanted].carried == 0) return;
  weapons[actor.weapon].reloaded_at = 0;
  actor.weapon = static_cast<uint8_t>(wanted);
}

bool trigger_fires(const SimView& sim, Weapon& weapon, const WeaponParams& params, bool was_held) {
  if (params.trigger == Trigger::charge) {
    weapon.charge = std::min(weapon.charge + 1, params.interval);
    return weapon.charge == params.interval;
  }
  return sim.now() >= weapon.ready_at && (params.trigger == Trigger::hold || !was_held);
}

void fire(const Sim& sim, uint32_t slot, Weapon& weapon, const WeaponParams& params) {
  const uint32_t muzzle = weapon.muzzle % params.muzzles.count;
  if (!shoot(sim, slot, params, params.muzzles.items.at(muzzle))) return;
  sim.scratch.actor_ticks[slot].fired = true;
  weapon.muzzle = (muzzle + 1) % params.muzzles.count;
  weapon.charge = 0;
  weapon.ready_at = sim.now() + params.interval;
  if (weapon.ammo > 0) --weapon.ammo;
  if (weapon.magazine > 0) --weapon.magazine;
}

void operate(const Sim& sim, uint32_t slot) {
  ActorCombat& actor = combat::actor(sim, slot);
  const Input& input = sim.input(slot);
  const bool was_held = std::exchange(actor.fire_held, input.fire != 0 ? 1 : 0) != 0;
  if (input.weapon_slot != 0) switch_weapon(sim, slot, input.weapon_slot - 1U);
  const Weapon* held = weapon_in_hand(sim, slot);
  if (held == nullptr || held->ammo == 0) return;
  Weapon& weapon = combat::weapons(sim, slot)[actor.weapon];
  if (input.fire == 0 && input.reload == 0 && weapon.reloaded_at == 0 && weapon.magazine != 0)
    return;

  const WeaponParams params = sim.weapon_params(slot, actor.weapon);
  if (weapon.reloaded_at != 0) {
    if (sim.now() < weapon.reloaded_at) return;
    weapon.reloaded_at = 0;
    weapon.magazine = full_magazine(weapon, params);
  }
  if (input.fire != 0 && weapon.magazine != 0 && trigger_fires(sim, weapon, params, was_held)) {
    fire(sim, slot, weapon, params);
  }
  const bool wants_reload = input.reload != 0 || weapon.magazine == 0;
  if (wants_reload && weapon.magazine < full_magazine(weapon, params)) {
    weapon.reloaded_at = sim.now() + params.reload_time;
  }
}

}  // namespace

void fire_weapons(const Sim& sim) {
  for (const uint32_t slot : sim.scratch.living) operate(sim, slot);
}

void release_trigger(const Sim& sim, uint32_t slot) { combat::actor(sim, slot).fire_held = 0; }

}  // namespace fpssim
