
#include "runtime/sim/combat/weapons.hpp"

#include <algorithm>

#include "runtime/sim/bodies/actor_bodies.hpp"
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
  // A switch that takes time begins once the last shot is over.
  if (const Ticks wait = sim.weapon_params(slot, wanted).switch_time; wait > 0) {
    const Weapon* held = weapon_in_hand(sim, slot);
    const Ticks interval = held != nullptr ? sim.weapon_params(slot, actor.weapon).interval : 0;
    const uint32_t free_at =
        std::clamp(weapons[actor.weapon].ready_at, sim.now(), sim.now() + interval);
    weapons[wanted].ready_at = std::max(weapons[wanted].ready_at, free_at + wait);
  }
  actor.weapon = static_cast<uint8_t>(wanted);
}

bool trigger_fires(const SimView& sim, Weapon& weapon, const WeaponParams& params, bool was_held) {
  if (params.trigger == Trigger::charge) {
    weapon.charge = std::min(weapon.charge + 1, params.interval);
    return weapon.charge == params.interval &&
           (params.switch_time == 0 || sim.now() >= weapon.ready_at);
  }
  return sim.now() >= weapon.ready_at && (params.trigger == Trigger::hold || !was_held);
}

void unsteady_aim(const Sim& sim, uint32_t slot, Weapon& weapon, const WeaponParams& params) {
  if (params.bloom > 0) {
    const float longest =
        min(params.max_bloom / params.bloom * static_cast<float>(params.bloom_time), unlimited);
    const uint32_t wait = std::max(weapon.steady_at, sim.now()) - sim.now() + params.bloom_time;
    weapon.steady_at = sim.now() + std::min(wait, static_cast<uint32_t>(longest + 0.5F));
  }
  const Actor& actor = sim.actor(slot);
  if (params.recoil > 0) set_pitch(sim, slot, actor.pitch + params.recoil);
  if (params.side_recoil > 0) {
    Random random = sim.random(Stream::recoil, actor.id, sim.now());
    set_yaw(sim, slot, actor.yaw + random.between(-params.side_recoil, params.side_recoil));
  }
}

void fire(const Sim& sim, uint32_t slot, Weapon& weapon, const WeaponParams& params) {
  const uint32_t muzzle = weapon.muzzle % params.muzzles.count;
  if (!shoot(sim, slot, params, params.muzzles.items.at(muzzle))) return;
  sim.scratch.actor_ticks[slot].fired = true;
  weapon.muzzle = (muzzle + 1) % params.muzzles.count;
  weapon.charge = 0;
  weapon.ready_at = sim.now() + params.interval;
  if (weapon.ammo > 0) give_rounds(sim, slot, sim.actor(slot).weapon, -1);
  if (weapon.magazine > 0) --weapon.magazine;
  unsteady_aim(sim, slot, weapon, params);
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
