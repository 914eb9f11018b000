

#include "runtime/sense/views.hpp"

#include "runtime/sim/ai/brains.hpp"
#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/combat/power_ups.hpp"
#include "runtime/sim/combat/shots.hpp"
#include "runtime/sim/match/spawners.hpp"
#include "runtime/sim/space/media_queries.hpp"
#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/shapes.hpp"
#include "runtime/sim/space/team_queries.hpp"
#include "runtime/sim/space/trace.hpp"

namespace fpssim {
namespace {

double seconds(const Model& model, double ticks) { return ticks / model.tick_rate; }

float time_until(const SimView& sim, uint32_t tick) {
  return static_cast<float>(seconds(sim.model, tick - sim.now()));
}

void add_animation(const Animation& animation, fps_actor& view) {
  view.animated = 1;
  for (size_t i = 0; i < FPS_ANIMATION_LAYERS; ++i) {
    view.animation_weights[i] = animation.weights.at(i);
    view.animation_frames[i] = animation.frames[i + 1 == FPS_ANIMATION_LAYERS ? 1 : 0];
  }
}

}  // namespace

fps_world_info view_game(const Model& model, const StateView& state) {
  const Game& game = state.game();
  return {.seed = game.seed,
          .time = seconds(model, game.tick),
          .tick = game.tick,
          .status = game.status,
          .end_reason = game.end_reason,
          .winner = game.has_winner != 0 ? game.winner : FPS_NO_TEAM,
          .level = game.level,
          .round = 1 + (model.rules.rounds > 0 ? state.rows<Round>()[0].finished : 0)};
}

std::span<const uint32_t> readable_slots(const SimView& sim) {
  BoundedList<uint32_t>& slots = sim.scratch.near;
  slots.clear();
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    if (sim.actor(slot).id != 0) slots.push_back(slot);
  }
  sort_by_id(sim, slots);
  return slots;
}

fps_actor view_actor(const SimView& sim, uint32_t slot) {
  const Actor& actor = sim.actor(slot);
  if (actor.id == 0) return {.player = -1};
  const ActorParams& params = sim.params(slot);
  const Motion& motion = actor.motion;
  const Immersion immersion = immersion_of(sim, slot);
  fps_actor view{.yaw = actor.yaw,
                 .pitch = actor.pitch,
                 .health = actor.health,
                 .max_health = params.health.max,
                 .radius = params.body.radius,
                 .height = body_of(sim, slot).height,
                 .id = actor.id,
                 .team = actor.team,
                 .player = static_cast<int32_t>(actor.seat) - 1,
                 .score = actor.score,
                 .alive = actor.alive(),
                 .grounded = motion.grounded,
                 .sliding = motion.sliding,
                 .crouched = motion.crouched,
                 .solid = params.body.solid,
                 .armor = actor.armor,
                 .max_armor = most_armor(params.health),
                 .archetype = sim.profile(slot).label,
                 .breath = breath_share(sim, slot),
                 .climbing = is_climbing(sim, slot, immersion),
                 .swimming = immersion.swims()};
  store(view.position, sim.world(motion.position));
  store(view.eye, sim.world(eye_of(sim, slot)));
  store(view.velocity, motion.velocity);
  store(view.ground_normal, motion.ground_normal);
  if (sim.profile(slot).animated) add_animation(sim.state.rows<Animation>()[slot], view);
  if (const MachineState* state = brain_state(sim, slot)) {
    view.brain_state = state->number;
    view.target = sim.brain(slot).target;
    view.target_visible = sim.brain(slot).visible;
  }
  if (const Weapon* weapon = weapon_in_hand(sim, slot)) {
    view.weapon_slot = actor.weapon + 1U;
    view.weapon = sim.unchanged_weapon(slot, actor.weapon).name;
    view.ammo = weapon->ammo;
    view.reloading = weapon->reloaded_at != 0 ? 1 : 0;
  }
  return view;
}

Pose view_pose(const SimView& sim, uint32_t slot) {
  const Actor& actor = sim.actor(slot);
  if (actor.id == 0) return {};
  const MachineState* state = brain_state(sim, slot);
  Pose pose{.yaw = actor.yaw,
            .pitch = actor.pitch,
            .health = actor.health,
            .id = actor.id,
            .team = actor.team,
            .brain_state = state != nullptr ? state->number : 0,
            .level = sim.game().level,
            .alive = actor.alive(),
            .grounded = actor.motion.grounded,
            .crouched = actor.motion.crouched,
            .target_visible = state != nullptr && sim.brain(slot).visible != 0};
  store(pose.position, sim.world(actor.motion.position));
  return pose;
}

fps_projectile view_projectile(const SimView& sim, const Projectile& projectile) {
  fps_projectile view{.damage = projectile.attack.damage,
                      .time_left = time_until(sim, projectile.ends_at),
                      .actor = projectile.attack.attacker,
                      .id = projectile.id,
                      .weapon = projectile.weapon};
  store(view.position, sim.world(projectile.position));
  store(view.velocity, projectile.velocity);
  return view;
}

fps_power_up view_power_up(const SimView& sim, uint32_t slot, const PowerUp& power_up) {
  const PickupSpec& pickup = sim.objects().pickups[power_up.pickup];
  return {time_until(sim, power_up.ends_at), sim.actor(slot).id, pickup.id, pickup.effect.name};
}

fps_effect view_effect(const SimView& sim, const Effect& effect) {
  fps_effect view{
      .time_left = time_until(sim, effect.ends_at), .kind = effect.kind, .actor = effect.actor};
  store(view.position, sim.world(effect.position));
  store(view.normal, effect.normal);
  return view;
}

fps_hit view_hit(const SimView& sim, const TraceHit& strike) {
  fps_hit view{.distance = strike.distance,
               .hit = 1,
               .actor = strike.slot == no_slot ? 0 : sim.actor(strike.slot).id,
               .object = strike.object,
               .layers = strike.layers};
  store(view.point, sim.world(strike.point));
  store(view.normal, strike.normal);
  return view;
}

fps_hud view_hud(const SimView& sim, uint32_t slot) {
  const Actor& actor = sim.actor(slot);
  const Ticks limit = sim.rules().time_limit;
  fps_hud hud{
      .time = seconds(sim.model, sim.now()),
      .time_left =
          limit == never
              ? -1
              : seconds(sim.model, std::max(limit - static_cast<double>(sim.round_ticks()), 0.0)),
      .health = actor.health,
      .max_health = sim.params(slot).health.max,
      .magazine = endless,
      .score = team_score(sim, actor.team),
      .crosshair_distance = -1,
      .armor = actor.armor,
      .max_armor = most_armor(sim.params(slot).health),
      .power_up_time = static_cast<float>(seconds(sim.model, power_up_ticks(sim, slot))),
      .breath = breath_share(sim, slot)};
  uint32_t mask = all_layers;
  if (const Weapon* weapon = weapon_in_hand(sim, slot)) {
    hud.ammo = weapon->ammo;
    hud.magazine = weapon->magazine;
    hud.weapon_slot = actor.weapon + 1U;
    const WeaponParams params = sim.weapon_params(slot, actor.weapon);
    hud.weapon = params.name;
    hud.spread = spread_at(sim, slot, params, sim.now() + 1);
    mask = params.mask;
  }
  for (const Actor& other : sim.state.rows<Actor>())
    hud.enemies_left += other.is_in_play() && other.team != actor.team ? 1 : 0;
  for_each_coming(sim, [&](int32_t team, uint32_t count) {
    hud.enemies_left += team != actor.team ? count : 0;
  });
  const Ray view{eye_of(sim, slot), view_direction(actor.yaw, actor.pitch), 10 * max_coordinate};
  if (const auto strike = trace(sim, view, {mask, actor.id})) {
    const fps_hit hit = view_hit(sim, *strike);
    hud.crosshair_actor = hit.actor;
    hud.crosshair_object = hit.object;
    hud.crosshair_distance = hit.distance;
  }
  return hud;
}

}  // namespace fpssim
