#include "sim/pickups.hpp"

#include <algorithm>

#include "io/error.hpp"
#include "sim/cover.hpp"
#include "sim/movement.hpp"
#include "sim/placement.hpp"
#include "sim/shapes.hpp"
#include "sim/weapons.hpp"

namespace fpssim {
namespace {

constexpr uint32_t no_weapon = max_weapons;

// What a pickup would give an actor: an amount, and for rounds or a weapon, to which slot.
struct Gain {
  float amount = 0;
  uint32_t weapon = no_weapon;
  bool is_new_weapon = false;
};

Gain rounds_for(const Sim& sim, uint32_t slot, uint32_t index, float offered) {
  const Weapon& weapon = sim.state.rows_of<Weapon>(slot)[index];
  if (weapon.carried == 0 || weapon.ammo == endless) return {};
  const int32_t room = sim.weapon_params(slot, index).ammo - weapon.ammo;
  return {static_cast<float>(std::clamp(room, 0, static_cast<int32_t>(offered))), index};
}

// To the weapon in hand if it has room, and otherwise to the next that has.
Gain ammo_gain(const Sim& sim, uint32_t slot, float offered) {
  const auto count = static_cast<uint32_t>(sim.state.rows_of<Weapon>(slot).size());
  for (uint32_t i = 0; i < count; ++i) {
    const Gain gain = rounds_for(sim, slot, (sim.actor(slot).weapon + i) % count, offered);
    if (gain.amount > 0) return gain;
  }
  return {};
}

// A weapon that it already has gives rounds instead.
Gain weapon_gain(const Sim& sim, uint32_t slot, const PickupSpec& pickup) {
  const std::span<const Weapon> weapons = sim.state.rows_of<Weapon>(slot);
  for (uint32_t i = 0; i < weapons.size(); ++i) {
    if (weapons[i].carried == 0) return {1, i, true};
    if (sim.unchanged_weapon(slot, i) == pickup.weapon)
      return rounds_for(sim, slot, i, pickup.params.amount);
  }
  return {};
}

Gain gain_from(const Sim& sim, uint32_t slot, const PickupSpec& pickup) {
  const Actor& actor = sim.actor(slot);
  if (actor.health <= 0 || (pickup.params.players_only && actor.seat == 0)) return {};
  switch (pickup.params.kind) {
    case PickupKind::health:
      return {min(pickup.params.amount, sim.params(slot).health.max - actor.health)};
    case PickupKind::ammo: return ammo_gain(sim, slot, pickup.params.amount);
    default: return weapon_gain(sim, slot, pickup);
  }
}

void receive(const Sim& sim, uint32_t slot, uint32_t index, const Gain& gain) {
  Actor& actor = sim.actor(slot);
  if (gain.weapon == no_weapon) {
    actor.health = min(actor.health + gain.amount, sim.params(slot).health.max);
    return;
  }
  Weapon& weapon = sim.state.rows_of<Weapon>(slot)[gain.weapon];
  if (!gain.is_new_weapon) {
    weapon.ammo += static_cast<int32_t>(gain.amount);
    return;
  }
  const Weapon* in_hand = weapon_in_hand(sim, slot);
  if (in_hand == nullptr || in_hand->ammo == 0) actor.weapon = static_cast<uint8_t>(gain.weapon);
  weapon = {.carried = index + 2};
  fill_weapon(weapon, sim.weapon_params(slot, gain.weapon));
}

Refusal put_out(const Sim& sim, uint32_t index) {
  const PickupSpec& spec = sim.objects().pickups[index];
  Vec3 position = sim.local(spec.position);
  if (spec.is_random) {
    const Place place = find_pickup_place(sim, sim.random(Stream::pickup, index, sim.now()));
    if (place.refusal != Refusal::none) return place.refusal;
    position = place.motion.position;
  }
  sim.state.rows<Pickup>()[index] = {position, 0, 1};
  return Refusal::none;
}

// From its base, or from its middle if it is sunk into the level.
bool is_open_to(const Sim& sim, const Pickup& pickup, const Capsule& core, uint32_t mask) {
  const Vec3 base = pickup.position + vertical(body_skin);
  return reaches_body(sim, base, core, mask) ||
         (is_in_a_hull(sim.geometry().hulls, {{}, {base}}, mask) &&
          reaches_body(sim, pickup_solid(pickup).centre, core, mask));
}

// Tried a radius apart along the tick's move, so that nobody is too fast for it.
bool comes_within(const Sim& sim, uint32_t slot, const Pickup& pickup, float radius) {
  const Capsule body = body_of(sim, slot);
  const Capsule core = core_of(sim, slot);
  const Vec3 moved = sim.scratch.turns[slot].moved;
  const int places = static_cast<int>(length(moved) / body.radius) + 1;
  for (int i = 0; i < places; ++i) {
    const Vec3 back = moved * (static_cast<float>(i) / static_cast<float>(places));
    const Solid passing = capsule_solid(body.at(body.feet - back));
    if (separation({pickup.position, 0, 0}, passing).gap <= radius &&
        is_open_to(sim, pickup, core.at(core.feet - back), sim.params(slot).body.collision_mask))
      return true;
  }
  return false;
}

void offer(const Sim& sim, uint32_t index, float longest_move) {
  const PickupSpec& spec = sim.objects().pickups[index];
  Pickup& pickup = sim.state.rows<Pickup>()[index];
  const float radius = spec.params.radius;
  for (const uint32_t slot :
       sim.actors_in(grown(Bounds{pickup.position, pickup.position}, radius + longest_move))) {
    const Gain gain = gain_from(sim, slot, spec);
    if (gain.amount <= 0 || !comes_within(sim, slot, pickup, radius)) continue;
    receive(sim, slot, index, gain);
    sim.emit(FPS_EVENT_PICKUP, sim.actor(slot).id, 0, pickup.position, {}, gain.amount).object =
        spec.id;
    pickup.available = 0;
    pickup.back_at = spec.params.respawn_delay == never ? 0 : sim.now() + spec.params.respawn_delay;
    return;
  }
}

}  // namespace

void start_pickups(const Sim& sim) {
  for (uint32_t index = 0; index < sim.objects().pickups.size(); ++index) {
    const Refusal refusal = put_out(sim, index);
    if (refusal == Refusal::none) continue;
    throw Error("pickups[" + std::to_string(index) + "]: it cannot be placed: " + describe(refusal),
                Fault::scenario);
  }
}

bool has_use_for(const Sim& sim, uint32_t slot, uint32_t pickup) {
  return gain_from(sim, slot, sim.objects().pickups[pickup]).amount > 0;
}

void collect_pickups(const Sim& sim) {
  const std::span<Pickup> pickups = sim.state.rows<Pickup>();
  if (pickups.empty()) return;
  const float longest_move = longest_actor_move(sim);
  for (uint32_t index = 0; index < pickups.size(); ++index) {
    if (pickups[index].back_at != 0 && pickups[index].back_at <= sim.now()) put_out(sim, index);
    if (pickups[index].available != 0) offer(sim, index, longest_move);
  }
}

}  // namespace fpssim
