

#include "runtime/sim/match/actor_edits.hpp"

#include <bitset>
#include <utility>

#include "runtime/sim/ai/brains.hpp"
#include "runtime/sim/bodies/actor_bodies.hpp"
#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/combat/power_ups.hpp"
#include "runtime/sim/match/lives.hpp"
#include "runtime/sim/match/overrides.hpp"
#include "runtime/sim/match/rows.hpp"
#include "runtime/sim/match/teams.hpp"

namespace fpssim {
namespace {

// The lowest that no player has. A listed player keeps its own even when it is dead for good.
uint32_t free_seat(const SimView& sim) {
  std::bitset<max_actors + 2> taken;
  for (const Actor& actor : sim.state.rows<Actor>()) {
    if (actor.is_in_play() || (actor.life == Life::dead && actor.archetype == 0))
      taken[actor.seat] = true;
  }
  uint32_t seat = 1;
  while (taken[seat]) ++seat;
  return seat;
}

Refusal check_capacities(const SimView& sim, const SpawnRequest& request) {
  const Model& model = sim.model;
  if (request.slot == no_slot) return Refusal::actors_full;
  if (!has_room_for_team(sim, request.team)) return Refusal::teams_full;
  if (std::ssize(model.profiles[request.profile].weapons) > model.capacity.weapons)
    return Refusal::weapons_full;
  const int32_t players = model.given_capacity.players;
  return players >= 0 && request.seat > static_cast<uint32_t>(players) ? Refusal::players_full
                                                                       : Refusal::none;
}

}  // namespace

Refusal spawn_actor(const Sim& sim, const SpawnEdit& edit) {
  const uint32_t seat = sim.model.profiles[edit.profile].player ? free_seat(sim) : 0;
  const SpawnRequest request{free_slot(sim), sim.game().last_id + 1, edit.profile, edit.team,
                             seat,           edit.placement};
  if (const Refusal full = check_capacities(sim, request); full != Refusal::none) return full;
  const Place place = find_place_for(sim, request, PlacementTime::edit);
  if (place.refusal != Refusal::none) return place.refusal;

  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    if (sim.actor(slot).seat == seat) match::actor(sim, slot).seat = 0;
  }
  // It may reach farther than the grid allows for.
  sim.scratch.grid.deactivate();
  add_spawned_actor(sim, request, place, edit.name);
  match::actor(sim, request.slot).unreported_spawn = 1;
  return Refusal::none;
}

void report_spawn_by_edit(const Sim& sim, uint32_t slot) {
  if (std::exchange(match::actor(sim, slot).unreported_spawn, 0) != 0)
    sim.emit(FPS_EVENT_SPAWN, sim.actor(slot).id, 0, sim.actor(slot).motion.position);
}

Refusal teleport_actor(const Sim& sim, uint32_t slot, const Placement& to) {
  const Actor& actor = sim.actor(slot);
  const PlaceRequest request{sim.params(slot),
                             slot,
                             actor.team,
                             to.kind,
                             sim.local(to.position),
                             to.velocity,
                             actor.motion.crouched != 0,
                             PlacementTime::edit};
  const uint64_t moment = combine(sim.now(), sim.game().placements);
  const Place place = find_place(sim, request, sim.random(Stream::placement, actor.id, moment));
  if (place.refusal != Refusal::none) return place.refusal;
  if (to.kind != PositionKind::given) ++match::game(sim).placements;
  put_body(sim, slot, place.motion);
  set_yaw(sim, slot, to.yaw.value_or(place.yaw.value_or(actor.yaw)));
  set_pitch(sim, slot, to.pitch.value_or(actor.pitch));
  clear_route(sim, slot);
  return Refusal::none;
}

void remove_actor(const Sim& sim, uint32_t slot) {
  match::actor(sim, slot).life = Life::removed;
  match::actor(sim, slot).respawn_at = 0;
  stop_actor(sim, slot);
  clear_power_ups(sim, slot);
}

Refusal arm_actor(const Sim& sim, uint32_t slot, uint32_t carried, const WeaponParams& weapon) {
  const std::span<const Weapon> weapons = sim.state.rows_of<Weapon>(slot);
  if (weapons.empty()) return Refusal::weapons_full;
  if (!has_room_for_projectiles(sim.model, most_in_flight(weapon)))
    return Refusal::projectiles_full;
  uint32_t index = 0;
  while (index < weapons.size() && weapons[index].carried != 0 &&
         !is_same_weapon(sim.unchanged_weapon(slot, index), weapon))
    ++index;
  if (index == weapons.size()) {
    index = sim.actor(slot).weapon;
    remove_overrides(sim, slot, index + 1, index + 1);
  }
  give_weapon(sim, slot, index, carried, true);
  return Refusal::none;
}

Refusal respawn_actor(const Sim& sim, uint32_t slot) {
  if (sim.actor(slot).life == Life::removed) return Refusal::absent;
  if (sim.slot_named(sim.name(slot)) != slot) return Refusal::name_taken;
  const Refusal refusal = respawn(sim, slot);
  if (refusal == Refusal::none) match::actor(sim, slot).unreported_spawn = 1;
  return refusal;
}

}  // namespace fpssim
