

#include "runtime/sim/match/lives.hpp"

#include <algorithm>
#include <charconv>

#include "runtime/math/functions.hpp"
#include "runtime/sim/ai/brains.hpp"
#include "runtime/sim/ai/clues.hpp"
#include "runtime/sim/bodies/actor_bodies.hpp"
#include "runtime/sim/combat/health.hpp"
#include "runtime/sim/combat/power_ups.hpp"
#include "runtime/sim/items/zones.hpp"
#include "runtime/sim/logic/variables.hpp"
#include "runtime/sim/match/drops.hpp"
#include "runtime/sim/match/overrides.hpp"
#include "runtime/sim/match/rows.hpp"
#include "runtime/sim/match/teams.hpp"
#include "runtime/sim/pilots/pilots.hpp"
#include "runtime/sim/recall/memories.hpp"
#include "runtime/sim/space/objects.hpp"

namespace fpssim {
namespace {

void begin_life(const Sim& sim, uint32_t slot, const Place& place) {
  ActorIdentity& actor = match::actor(sim, slot);
  const Start& start = match::start(sim, slot);
  const float yaw = start.keeps_yaw != 0 ? actor.home_yaw : place.yaw.value_or(actor.home_yaw);
  actor.life = Life::alive;
  actor.respawn_at = 0;
  actor.unreported_spawn = 0;
  actor.home_yaw = wrap_degrees(yaw);
  if (actor.home_kind != PositionKind::given) actor.home = place.motion.position;
  clear_power_ups(sim, slot);
  start_body(sim, slot, place.motion, {yaw, start.pitch});
  start_combat(sim, slot);
  start_brain(sim, slot);
  forget_sounds(sim, slot);
  forget_sightings_of(sim, slot);
  leave_all_zones(sim, slot);
}

// The weapon, projectile and part of the hit that has just killed it, if one did.
HitDetails fatal_hit(const Sim& sim, const Actor& actor) {
  const BoundedList<Event>& events = sim.output.events;
  for (size_t i = events.size(); i-- > 0;) {
    const Event& event = events[i];
    if (event.kind == FPS_EVENT_DAMAGE && event.actor == actor.id)
      return event.other == actor.attacker ? HitDetails{event.weapon, event.projectile, event.part}
                                           : HitDetails{};
  }
  return {};
}

void die(const Sim& sim, uint32_t slot) {
  const Actor& actor = sim.actor(slot);
  notice_death(sim, slot);
  match::actor(sim, slot).life = Life::dead;
  sim.scratch.actor_ticks[slot].died = true;
  leave_drops(sim, slot);
  stop_actor(sim, slot);
  clear_power_ups(sim, slot);
  const Ticks delay = sim.params(slot).health.respawn_delay;
  if (delay != never) match::actor(sim, slot).respawn_at = sim.now() + delay;
  fatal_hit(sim, actor)
      .describe(sim.emit(FPS_EVENT_DEATH, actor.id, actor.attacker, actor.motion.position));
  if (sim.model.scores_kills) score_kill(sim, actor);
}

// With an empty name, archetype#id.
void give_name(const Sim& sim, uint32_t slot, std::string_view name) {
  auto& text = match::name(sim, slot).text = {};
  if (!name.empty()) {
    std::copy(name.begin(), name.end(), text.begin());
    return;
  }
  // A long archetype is cut, between characters, to leave room for the id.
  const std::string_view archetype = sim.profile(slot).archetype;
  size_t length = std::min<size_t>(archetype.size(), max_name_bytes - 11);
  while (length > 0 && length < archetype.size() &&
         (static_cast<uint8_t>(archetype[length]) & 0xc0U) == 0x80)
    --length;
  char* end = std::copy_n(archetype.data(), length, text.data());
  *end = '#';
  std::to_chars(end + 1, text.data() + max_name_bytes, sim.actor(slot).id);
}

}  // namespace

Place find_place_for(const SimView& sim, const SpawnRequest& request, PlacementTime time) {
  const Placement& placement = request.placement;
  const bool has_draws =
      request.slot < sim.model.actors.size() && sim.actor(request.slot).has_overrides != 0;
  const PlaceRequest place_request{
      .params = has_draws ? sim.params(request.slot) : sim.model.profiles[request.profile].params,
      .slot = request.slot,
      .team = request.team,
      .kind = placement.kind,
      .position = sim.local(placement.position),
      .velocity = placement.velocity,
      .time = time};
  return find_place(sim, place_request, sim.random(Stream::placement, request.id, sim.now()));
}

void add_actor(const Sim& sim, const SpawnRequest& request, const Place& place) {
  const uint32_t slot = request.slot;
  const Placement& placement = request.placement;
  ActorIdentity& actor = match::actor(sim, slot);
  const uint32_t id = request.id;
  const bool is_listed = slot < sim.model.actors.size();
  if (!is_listed) remove_overrides(sim, slot, 0);
  actor = {.id = id,
           .home_kind = placement.kind,
           .has_overrides = actor.has_overrides,
           .archetype = is_listed ? 0 : short_key(sim.model.profiles[request.profile].archetype),
           .profile = request.profile,
           .team = team_for(request.team, id),
           .seat = request.seat,
           .home = sim.local(placement.position),
           .home_yaw = placement.yaw.value_or(0)};
  const bool keeps_yaw = placement.yaw && placement.kind != PositionKind::given;
  start_variables(sim, slot);
  forget_places(sim, slot);
  inherit_draws(sim, slot);
  set_policy(sim, slot, 0);
  if (sim.rules().rounds > 0) match::round_scores(sim)[sim.model.capacity.teams + slot] = {};
  match::start(sim, slot) = {placement.velocity, placement.pitch.value_or(0), keeps_yaw ? 1U : 0U};
  begin_life(sim, slot, place);
}

void add_spawned_actor(const Sim& sim, const SpawnRequest& request, const Place& place,
                       std::string_view name) {
  ++match::game(sim).last_id;
  add_actor(sim, request, place);
  const Actor& actor = sim.actor(request.slot);
  join_team(sim, actor);
  give_name(sim, request.slot, name);
}

Refusal respawn(const Sim& sim, uint32_t slot) {
  const Actor& actor = sim.actor(slot);
  const Vec3 velocity = sim.state.rows<Start>()[slot].velocity;
  const Place place =
      find_place(sim, {sim.params(slot), slot, actor.team, actor.home_kind, actor.home, velocity},
                 sim.random(Stream::placement, actor.id, sim.now()));
  if (place.refusal != Refusal::none) return place.refusal;
  // What was set on a weapon that it picked up goes with that weapon.
  remove_overrides(sim, slot, sim.profile(slot).weapons.size() + 1);
  const std::optional<Vec3> killer = killer_place(sim, slot);
  begin_life(sim, slot, place);
  if (killer) give_clue(sim, slot, *killer);
  return Refusal::none;
}

uint32_t free_slot(const SimView& sim) {
  // An unused one if there is any, so that the dead stay readable as long as possible.
  const std::span<const Actor> actors = sim.state.rows<Actor>();
  const auto unused = std::ranges::partition_point(actors, &ActorIdentity::id);
  if (unused != actors.end()) return static_cast<uint32_t>(unused - actors.begin());
  uint32_t best = no_slot;
  for (auto slot = static_cast<uint32_t>(sim.model.actors.size()); slot < sim.slot_count();
       ++slot) {
    const Actor& actor = sim.actor(slot);
    if (!actor.is_in_play() && (best == no_slot || actor.id < sim.actor(best).id)) best = slot;
  }
  return best;
}

void end_and_begin_lives(const Sim& sim) {
  const float lowest = kill_height(sim);
  for (const uint32_t slot : sim.scratch.living) {
    const Actor& actor = sim.actor(slot);
    if (actor.health > 0 && actor.motion.position.z < lowest) set_health(sim, slot, 0);
    if (actor.health <= 0) die(sim, slot);
  }
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    const uint32_t due = sim.actor(slot).respawn_at;
    // With no room it tries again on the next tick.
    if (due != 0 && due <= sim.now() && respawn(sim, slot) == Refusal::none)
      sim.emit(FPS_EVENT_SPAWN, sim.actor(slot).id, 0, sim.actor(slot).motion.position);
  }
}

}  // namespace fpssim
