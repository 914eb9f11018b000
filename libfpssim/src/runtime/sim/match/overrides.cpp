
#include "runtime/sim/match/overrides.hpp"

#include <algorithm>

#include "runtime/model/overrides.hpp"
#include "runtime/sim/bodies/actor_bodies.hpp"
#include "runtime/sim/combat/health.hpp"
#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/match/rows.hpp"
#include "runtime/sim/space/placement.hpp"

namespace fpssim {
namespace {

// What the weapons of all who are in play can keep in the air.
int64_t projectiles_needed(const SimView& sim) {
  int64_t count = 0;
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    const std::span<const Weapon> weapons = sim.state.rows_of<Weapon>(slot);
    for (uint32_t i = 0; i < weapons.size() && sim.actor(slot).is_in_play(); ++i)
      count += weapons[i].carried != 0 ? most_in_flight(sim.weapon_params(slot, i)) : 0;
  }
  return count;
}

// Whether the body may not fit, or not stand, where it is.
bool needs_placing_again(const ActorParams& before, const ActorParams& after) {
  const BodyParams& old = before.body;
  const BodyParams& body = after.body;
  return body.radius != old.radius || body.height > old.height ||
         body.crouch_height > old.crouch_height || body.collision_mask != old.collision_mask ||
         body.solid != old.solid || after.movement.mode != before.movement.mode;
}

// The wait counts from now.
void reschedule_respawn(const Sim& sim, uint32_t slot) {
  ActorIdentity& actor = match::actor(sim, slot);
  if (actor.life != Life::dead) return;
  const Ticks delay = sim.params(slot).health.respawn_delay;
  actor.respawn_at = delay == never ? 0 : sim.now() + delay;
}

bool is_overridden(const SimView& sim, const Override& change) {
  return std::ranges::any_of(sim.overrides_of(change.slot),
                             [&](const Override& row) { return set_the_same(row, change); });
}

// An override that is in the state while its consequences are checked.
class TrialOverride {
 public:
  TrialOverride(const Sim& sim, const Override& change)
      : index_(sim.scratch.override_index),
        list_(match::overrides(sim)),
        row_(find_override(list_.rows(), change)),
        has_overrides_(match::actor(sim, change.slot).has_overrides) {
    if (row_ != nullptr) before_ = *row_;
    store_override(sim, change);
  }

  SetResult refuse(const SetResult& result) const {
    (row_ != nullptr ? *row_ : list_.room[--list_.count]) = before_;
    index_.forget();
    has_overrides_ = had_overrides_;
    return result;
  }

 private:
  OverrideIndex& index_;
  RowList<Override> list_;
  Override* row_;  // that it replaced, if any
  Override before_;
  uint8_t& has_overrides_;
  uint8_t had_overrides_ = has_overrides_;
};

SetResult set_weapon_parameter(const Sim& sim, const Override& change, bool checks_capacity) {
  const uint32_t slot = change.slot;
  const uint32_t index = change.weapon - 1;
  const int64_t before = most_in_flight(sim.weapon_params(slot, index));
  const int64_t in_all = projectiles_needed(sim);
  const TrialOverride trial(sim, change);
  const WeaponParams params = sim.weapon_params(slot, index);
  static constexpr KeyOrder falloff_order{"weapon", "falloff[0]", "falloff[1]"};
  if (const auto [near, far, share] = params.falloff; far < near)
    return trial.refuse({Refusal::clashing_keys, {&falloff_order, near, far}});
  const int64_t more = most_in_flight(params) - before;
  if (checks_capacity && more > 0 && !has_room_for_projectiles(sim.model, in_all + more))
    return trial.refuse({.refusal = Refusal::projectiles_full, .projectiles = in_all + more});
  cache_overrides(sim);
  const std::string_view key = find_setting(change.key)->param->name;
  if (key == "ammo") fill_weapon(sim, slot, index, params.ammo);
  if (key == "max_ammo") {
    const int32_t rounds = sim.state.rows_of<Weapon>(slot)[index].ammo;
    if (rounds > ammo_limit(sim, slot, index))
      fill_weapon(sim, slot, index, ammo_limit(sim, slot, index));
  }
  if (key == "magazine") fill_weapon(sim, slot, index, sim.state.rows_of<Weapon>(slot)[index].ammo);
  return {};
}

SetResult set_actor_parameter(const Sim& sim, const Override& change) {
  const uint32_t slot = change.slot;
  const Actor& actor = sim.actor(slot);
  const ActorParams before = sim.params(slot);
  // The scratch stands for its parameters from the moment that it has an override.
  sim.scratch.overridden[slot] = before;
  const TrialOverride trial(sim, change);
  const ActorParams params = overridden_params(sim.profile(slot), sim.overrides_of(slot), slot);
  if (const auto clash = find_clash(params)) return trial.refuse({Refusal::clashing_keys, *clash});
  if (actor.alive() && needs_placing_again(before, params)) {
    const Motion& motion = actor.motion;
    const PlaceRequest request{params,
                               slot,
                               actor.team,
                               PositionKind::given,
                               motion.position,
                               motion.velocity,
                               motion.crouched != 0,
                               PlacementTime::edit};
    const Place place = find_place(sim, request, Random(0));
    if (place.refusal != Refusal::none) return trial.refuse({place.refusal});
    put_body(sim, slot, place.motion);
  }
  cache_overrides(sim);
  refit_body(sim, slot);
  refit_health(sim, slot, before.health.max);
  if (actor.alive() && find_setting(change.key)->param->name == "armor")
    set_armor(sim, slot, params.health.armor);
  if (params.health.respawn_delay != before.health.respawn_delay) reschedule_respawn(sim, slot);
  return {};
}

}  // namespace

SetResult set_parameter(const Sim& sim, const Override& change, bool checks_capacity) {
  const RowList<Override> list = match::overrides(sim);
  if (list.spare() == 0 && !is_overridden(sim, change)) return {Refusal::overrides_full};
  return change.weapon != 0 ? set_weapon_parameter(sim, change, checks_capacity)
                            : set_actor_parameter(sim, change);
}

void store_override(const Sim& sim, const Override& change) {
  const RowList<Override> list = match::overrides(sim);
  if (is_overridden(sim, change)) {
    *find_override(list.rows(), change) = change;
  } else {
    list.push(change);
  }
  if (change.is_an_actors()) match::actor(sim, change.slot).has_overrides = 1;
}

void inherit_draws(const Sim& sim, uint32_t slot) {
  if (!sim.scratch.has_shared_draws) return;
  const RowList<Override> list = match::overrides(sim);
  const uint32_t before = list.count;
  for (Override change : list.rows()) {
    if (change.slot != sim.profile(slot).label || change.weapon == Override::named_weapon) continue;
    change.slot = slot;
    if (list.spare() > 0 && !is_overridden(sim, change)) store_override(sim, change);
  }
  // With its own keys, they may be out of order.
  if (find_clash(overridden_params(sim.profile(slot), list.rows(), slot))) {
    while (list.count > before) list.room[--list.count] = {};
    sim.scratch.override_index.forget();
    match::actor(sim, slot).has_overrides =
        std::ranges::count(list.rows(), slot, &Override::slot) > 0;
  }
  cache_overrides(sim);
}

void remove_overrides(const Sim& sim, uint32_t slot, size_t first_weapon, size_t last_weapon) {
  uint8_t& has_overrides = match::actor(sim, slot).has_overrides;
  if (has_overrides == 0) return;
  const RowList<Override> list = match::overrides(sim);
  list.remove_if([&](const Override& row) {
    return row.slot == slot && row.weapon >= first_weapon && row.weapon <= last_weapon;
  });
  sim.scratch.override_index.forget();
  has_overrides = std::ranges::count(list.rows(), slot, &Override::slot) > 0 ? 1 : 0;
}

}  // namespace fpssim
