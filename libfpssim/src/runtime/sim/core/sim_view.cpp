
#include "runtime/sim/core/sim_view.hpp"

#include "runtime/model/overrides.hpp"

namespace fpssim {
namespace {

template <class Params>
void apply_power_ups(const SimView& sim, uint32_t slot, Params& params) {
  for (const PowerUp& power_up : sim.state.rows_of<PowerUp>(slot)) {
    if (power_up.ends_at != 0)
      apply_effect(sim.objects().pickups[power_up.pickup].effect, sim.model.tick_rate, params);
  }
}

// A wrong guess mends them all, since after a change of state most are wrong.
uint32_t find_slot(std::span<const Actor> actors, uint32_t ActorIdentity::*key, uint32_t wanted,
                   std::span<uint32_t> guesses) {
  const auto guess_for = [&](uint32_t value) -> uint32_t& {
    return guesses[value & (guesses.size() - 1)];
  };
  if (!guesses.empty()) {
    if (actors[guess_for(wanted)].*key == wanted) return guess_for(wanted);
    for (uint32_t slot = 0; slot < actors.size(); ++slot) {
      if (actors[slot].*key != 0) guess_for(actors[slot].*key) = slot;
    }
  }
  const auto found = std::ranges::find(actors, wanted, key);
  return found != actors.end() ? static_cast<uint32_t>(found - actors.begin()) : no_slot;
}

}  // namespace

const WeaponParams& SimView::carried_weapon(uint32_t slot, uint32_t weapon,
                                            uint32_t carried) const {
  if (carried >= label_bit)
    return std::ranges::find(model.logic.weapons, carried, &NamedWeapon::key)->params;
  return carried >= 2 ? objects().pickups[carried - 2].weapon : profile(slot).weapons[weapon];
}

WeaponParams SimView::weapon_params(uint32_t slot, uint32_t weapon) const {
  const WeaponParams& params = unchanged_weapon(slot, weapon);
  if (!has_changed_params(slot) && !scratch.has_shared_draws) return params;
  const WeaponParams drawn =
      overridden_weapon(params, overrides_of(params.name), params.name, Override::named_weapon);
  WeaponParams changed = overridden_weapon(drawn, overrides_of(slot), slot, weapon + 1);
  apply_power_ups(*this, slot, changed);
  return changed;
}

uint32_t SimView::slot_of(uint32_t id) const {
  const auto listed = static_cast<uint32_t>(model.actors.size());
  if (id <= listed) return id == 0 ? no_slot : id - 1;
  return find_slot(actors_, &ActorIdentity::id, id, scratch.slots_by_id);
}

uint32_t SimView::slot_of_player(uint32_t player) const {
  return find_slot(actors_, &ActorIdentity::seat, player + 1, scratch.slots_by_seat);
}

std::string_view SimView::name(uint32_t slot) const {
  if (slot < model.actors.size()) return model.actors[slot].name;
  return state.rows<Name>()[slot - model.actors.size()].text.data();
}

uint32_t SimView::slot_named(std::string_view wanted) const {
  uint32_t newest = no_slot;
  for (uint32_t slot = 0; slot < slot_count(); ++slot) {
    if (actor(slot).id == 0 || name(slot) != wanted) continue;
    if (newest == no_slot || actor(slot).id > actor(newest).id) newest = slot;
  }
  return newest;
}

void load_scratch(const SimView& sim) {
  sim.scratch.grid.deactivate();
  cache_level(sim);
  if (sim.game().override_count != 0 || sim.scratch.has_shared_draws ||
      !sim.state.rows<PowerUp>().empty())
    cache_overrides(sim);
}

void forget_places_of_objects(const SimView& sim) {
  sim.scratch.prop_grid.forget();
  sim.scratch.platform_grid.forget();
  sim.scratch.zone_grid.forget();
  sim.scratch.pickup_grid.forget();
}

void cache_level(const SimView& sim) {
  forget_places_of_objects(sim);
  sim.scratch.are_occupants_listed.reset();
  sim.scratch.last_navmesh = {};
  sim.scratch.override_index.forget();
  const uint32_t number = sim.game().level;
  sim.scratch.level = number < sim.model.levels.size() ? &sim.model.levels[number]
                                                       : &sim.scratch.endless_levels->level(number);
}

void cache_overrides(const SimView& sim) {
  Scratch& scratch = sim.scratch;
  scratch.widest_overridden = 0;
  scratch.last_navmesh = {};
  if (std::exchange(scratch.has_shared_draws, false)) scratch.rules = sim.model.rules;
  for (const Override& change : sim.state.overrides()) {
    scratch.has_shared_draws |= !change.is_an_actors();
    if (change.is_an_actors()) scratch.overridden[change.slot] = sim.profile(change.slot).params;
    if (change.slot == Override::rules_slot) apply_override(change, scratch.rules);
  }
  for_each_override(
      sim.state.overrides(),
      [](const Override& change) { return change.weapon == 0 && change.is_an_actors(); },
      [&](const Override& change, const Setting& setting) {
        ActorParams& params = scratch.overridden[change.slot];
        apply_override(change, setting, sim.profile(change.slot), params);
        scratch.widest_overridden = max(scratch.widest_overridden, params.body.radius);
      });
  if (sim.state.rows<PowerUp>().empty()) return;
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    if (sim.actor(slot).has_power_ups == 0) continue;
    if (sim.actor(slot).has_overrides == 0) scratch.overridden[slot] = sim.profile(slot).params;
    apply_power_ups(sim, slot, scratch.overridden[slot]);
  }
}

}  // namespace fpssim
