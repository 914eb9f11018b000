#include "sim/lives.hpp"

#include <algorithm>

#include "math/functions.hpp"
#include "sim/brains.hpp"
#include "sim/damage.hpp"
#include "sim/shapes.hpp"
#include "sim/teams.hpp"
#include "sim/weapons.hpp"

namespace fpssim {
namespace {

template <class Row>
void clear_rows(const Sim& sim, uint32_t slot) {
  for (Row& row : sim.state.rows_of<Row>(slot)) row = Row{};
}

template <class Predicate>
void remove_overrides(const Sim& sim, uint32_t slot, Predicate should_go) {
  Actor& actor = sim.actor(slot);
  if (actor.has_overrides == 0) return;
  const auto is_its = [&](const Override& row) { return row.slot == slot; };
  sim.game().override_count = remove_rows(
      sim.state.overrides(), [&](const Override& row) { return is_its(row) && should_go(row); });
  actor.has_overrides = std::ranges::any_of(sim.state.overrides(), is_its) ? 1 : 0;
}

void begin_life(const Sim& sim, uint32_t slot, const Place& place) {
  Actor& actor = sim.actor(slot);
  const Start& start = sim.state.rows<Start>()[slot];
  const float yaw = start.keeps_yaw != 0 ? actor.home_yaw : place.yaw.value_or(actor.home_yaw);
  const Profile& profile = sim.profile(slot);
  const ActorParams& params = sim.params(slot);
  actor = {.motion = place.motion,
           .yaw = wrap_degrees(yaw),
           .pitch = clamp(start.pitch, params.body.min_pitch, params.body.max_pitch),
           .health = params.health.max,
           .id = actor.id,
           .archetype = actor.archetype,
           .spawner = actor.spawner,
           .profile = actor.profile,
           .team = actor.team,
           .seat = actor.seat,
           .score = actor.score,
           .home = actor.home_kind == PositionKind::given ? actor.home : place.motion.position,
           .home_yaw = wrap_degrees(yaw),
           .life = Life::alive,
           .home_kind = actor.home_kind,
           .has_overrides = actor.has_overrides};
  clear_rows<Weapon>(sim, slot);
  clear_rows<Brain>(sim, slot);
  clear_rows<Route>(sim, slot);
  clear_rows<Animation>(sim, slot);
  clear_rows<Presence>(sim, slot);
  for (uint32_t i = 0; i < profile.weapons.size(); ++i) {
    Weapon& weapon = sim.state.rows_of<Weapon>(slot)[i];
    weapon.carried = 1;
    fill_weapon(weapon, sim.weapon_params(slot, i));
  }
  if (profile.machine) {
    enter_state(sim, slot, short_key(profile.machine->start));
    sim.brain(slot).seen_at = sim.now();
  }
  if (profile.animated) sim.state.rows<Animation>()[slot].weights[0] = 1;
  sim.scratch.grid.add(slot, actor.motion.position, sideways_reach(params.body));
}

void die(const Sim& sim, uint32_t slot) {
  Actor& actor = sim.actor(slot);
  notice_death(sim, slot);
  actor.life = Life::dead;
  actor.motion.velocity = {};
  const Ticks delay = sim.params(slot).health.respawn_delay;
  if (delay != never) actor.respawn_at = sim.now() + delay;
  sim.emit(FPS_EVENT_DEATH, actor.id, actor.attacker, actor.motion.position);
  score_kill(sim, actor);
}

// With no room it tries again on the next tick.
void respawn(const Sim& sim, uint32_t slot) {
  const Actor& actor = sim.actor(slot);
  const Vec3 velocity = sim.state.rows<Start>()[slot].velocity;
  const Place place =
      find_place(sim, {sim.params(slot), slot, actor.team, actor.home_kind, actor.home, velocity},
                 sim.random(Stream::placement, actor.id, sim.now()));
  if (place.refusal != Refusal::none) return;
  // What was set on a weapon that it picked up goes with that weapon.
  remove_overrides(sim, slot, [&](const Override& row) {
    return row.weapon > sim.profile(slot).weapons.size();
  });
  begin_life(sim, slot, place);
  sim.emit(FPS_EVENT_SPAWN, actor.id, 0, actor.motion.position);
}

}  // namespace

Place find_place_for(const Sim& sim, const Newcomer& newcomer, Occasion occasion) {
  const Placement& placement = newcomer.placement;
  const bool has_draws =
      newcomer.slot < sim.model.actors.size() && sim.actor(newcomer.slot).has_overrides != 0;
  const PlaceRequest request{
      .params = has_draws ? sim.params(newcomer.slot) : sim.model.profiles[newcomer.profile].params,
      .slot = newcomer.slot,
      .team = newcomer.team,
      .kind = placement.kind,
      .position = sim.local(placement.position),
      .velocity = placement.velocity,
      .occasion = occasion};
  return find_place(sim, request, sim.random(Stream::placement, newcomer.id, sim.now()));
}

void add_actor(const Sim& sim, const Newcomer& newcomer, const Place& place) {
  const uint32_t slot = newcomer.slot;
  const Placement& placement = newcomer.placement;
  Actor& actor = sim.actor(slot);
  const uint32_t id = newcomer.id;
  const bool is_listed = slot < sim.model.actors.size();
  if (!is_listed) remove_overrides(sim, slot, [](const Override&) { return true; });
  actor = {.id = id,
           .archetype = is_listed ? 0 : short_key(sim.model.profiles[newcomer.profile].archetype),
           .profile = newcomer.profile,
           .team = team_for(newcomer.team, id),
           .seat = newcomer.seat,
           .home = sim.local(placement.position),
           .home_yaw = placement.yaw.value_or(0),
           .home_kind = placement.kind,
           .has_overrides = actor.has_overrides};
  const bool keeps_yaw = placement.yaw && placement.kind != PositionKind::given;
  sim.state.rows<Start>()[slot] = {placement.velocity, placement.pitch.value_or(0),
                                   keeps_yaw ? 1U : 0U};
  begin_life(sim, slot, place);
}

uint32_t free_slot(const Sim& sim) {
  // An unused one if there is any, so that the dead stay readable as long as possible.
  uint32_t best = no_slot;
  for (auto slot = static_cast<uint32_t>(sim.model.actors.size()); slot < sim.slot_count();
       ++slot) {
    const Actor& actor = sim.actor(slot);
    if (actor.id == 0) return slot;
    if (!actor.is_left() && (best == no_slot || actor.id < sim.actor(best).id)) best = slot;
  }
  return best;
}

void end_and_begin_lives(const Sim& sim) {
  const float abyss = abyss_of(sim);
  for (const uint32_t slot : sim.scratch.living) {
    Actor& actor = sim.actor(slot);
    if (actor.health > 0 && actor.motion.position.z < abyss) {
      actor.health = 0;
      actor.attacker = 0;
    }
    if (actor.health <= 0) die(sim, slot);
  }
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    const uint32_t due = sim.actor(slot).respawn_at;
    if (due != 0 && due <= sim.now()) respawn(sim, slot);
  }
}

}  // namespace fpssim
