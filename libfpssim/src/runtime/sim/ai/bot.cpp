
#include "runtime/sim/ai/bot.hpp"

#include "runtime/sim/ai/collecting.hpp"
#include "runtime/sim/ai/link_following.hpp"
#include "runtime/sim/ai/travel.hpp"
#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/space/shapes.hpp"
#include "runtime/sim/space/trace.hpp"

namespace fpssim {
namespace {

float by_skill(const BrainContext& context, float novice, float expert) {
  return novice + (expert - novice) * context.params().skill;
}

// Draws that stay the same for a while, with nothing to remember. Each bot has its own phase.
Random chance_for(const BrainContext& context, Stream stream, double seconds) {
  const uint32_t id = context.actor().id;
  return context.sim.random(stream, id, (context.sim.now() + 7 * id) / context.sim.ticks(seconds));
}

// The distance within which most of a weapon's damage lands.
float useful_range(const WeaponParams& weapon) {
  if (weapon.kind == WeaponKind::touch) return weapon.range + 0.6F;
  const float reach =
      weapon.kind == WeaponKind::projectile ? min(weapon.range, weapon.speed) : weapon.range;
  const SinCos spread = sin_cos(weapon.spread);
  return weapon.spread > 0 ? min(reach, 0.6F * spread.cos / spread.sin) : reach;
}

// Roughly, its damage in a second at this distance.
float worth(const SimView& sim, const WeaponParams& weapon, float range) {
  const float interval = max(static_cast<float>(weapon.interval) * sim.model.dt,
                             weapon.trigger == Trigger::press ? 0.3F : sim.model.dt);
  const float rate = weapon.damage * static_cast<float>(weapon.pellets) / interval;
  const float safety = range < 1.2F * weapon.splash_radius ? 0.01F : 1;
  return rate * safety * min(square(useful_range(weapon) / max(range, 0.1F)), 1);
}

// Where to look for the shot to meet the target.
Vec3 aim_point(const BrainContext& context, const WeaponParams& weapon) {
  const Vec3 middle = middle_of(context.sim, context.target);
  if (weapon.kind != WeaponKind::projectile) return middle;
  const float flight = min(distance(middle, context.feet()) / weapon.speed, 1.5F);
  const Vec3 lead = horizontal(context.sim.actor(context.target).motion.velocity) *
                    (flight * context.params().skill);
  return middle + lead + vertical(0.5F * weapon.gravity * square(flight));
}

Vec3 unsteady(const BrainContext& context, Vec3 direction) {
  Random random = chance_for(context, Stream::aim, 0.25);
  const float error = by_skill(context, 9, 0.3F);
  const float yaw = yaw_of(direction) + random.between(-error, error);
  return view_direction(yaw, pitch_of(direction) + random.between(-error, error));
}

bool would_hit_a_friend(const BrainContext& context, const WeaponParams& weapon, const Ray& view) {
  const auto strike = trace(context.sim, view, {weapon.mask, context.actor().id});
  if (!strike) return false;
  if (strike->distance < 0.7F * weapon.splash_radius) return true;
  return strike->slot != no_slot && context.sim.actor(strike->slot).team == context.actor().team;
}

bool pulls_trigger(const BrainContext& context, const WeaponParams& weapon, Vec3 aim, float range) {
  const Sim& sim = context.sim;
  const Actor& actor = context.actor();
  Brain& brain = context.brain();
  const bool has_reacted = sim.now() - brain.entered_at >=
                           static_cast<uint32_t>(sim.ticks(by_skill(context, 0.6F, 0.15F)));
  if (!has_reacted || range > 2 * useful_range(weapon)) return false;
  if (weapon.kind == WeaponKind::touch)
    return weapon.trigger != Trigger::press || actor.fire_held == 0;
  if (weapon.trigger == Trigger::press && (actor.fire_held != 0 || sim.now() < brain.click_at))
    return false;
  const Vec3 view = view_direction(actor.yaw, actor.pitch);
  const float tolerance =
      max(sim.params(context.target).body.radius, range * by_skill(context, 0.06F, 0.02F));
  if (distance(view, aim) * range > tolerance) return false;
  if (would_hit_a_friend(context, weapon, {eye_of(sim, context.slot), view, range})) return false;
  brain.click_at = sim.now() + sim.ticks(by_skill(context, 0.6F, 0.2F));
  return true;
}

// The way out of the path of the projectile that would strike soonest.
std::optional<Vec3> dodge(const BrainContext& context) {
  if (chance_for(context, Stream::dodge, 1).unit() >= context.params().skill) return std::nullopt;
  const Vec3 middle = middle_of(context.sim, context.slot);
  const float danger = sideways_reach(context.sim.params(context.slot).body) + 0.3F;
  float soonest = 1;
  std::optional<Vec3> way;
  for (const Projectile& projectile : context.sim.state.projectiles()) {
    if (projectile.attack.attacker == context.actor().id) continue;
    const Vec3 offset = middle - projectile.position;
    const float time =
        dot(offset, projectile.velocity) / max(length_squared(projectile.velocity), 1e-6F);
    const Vec3 miss = offset - projectile.velocity * time;
    if (time <= 0 || time >= soonest ||
        length(miss) > danger + 0.5F * projectile.attack.splash_radius)
      continue;
    soonest = time;
    const Vec3 side = normalized(cross(unit_z, projectile.velocity), {1, 0, 0});
    way = dot(side, miss + context.actor().motion.velocity * 0.1F) >= 0 ? side : -side;
  }
  return way;
}

// No wall and no drop within a couple of strides.
bool is_safe_way(const BrainContext& context, Vec3 way) {
  const ActorParams& params = context.sim.params(context.slot);
  const Vec3 waist = context.feet() + vertical(0.5F * params.body.height);
  const float ahead = params.body.radius + 1;
  const uint32_t mask = params.body.collision_mask;
  return !is_obstructed(context.sim, {waist, way, ahead}, mask) &&
         is_obstructed(context.sim, {waist + way * ahead, -unit_z, params.body.height}, mask);
}

void footwork(const BrainContext& context, const WeaponParams* weapon, Intent& intent) {
  if (const auto pickup = is_in_need(context) ? wanted_pickup(context) : std::nullopt) {
    if (context.sim.route(context.slot).goal != *pickup) forget_route(context.sim, context.slot);
    intent.move = travel(context, {*pickup, 0}).move;
    intent.run = true;
    return;
  }
  const float range = distance(context.target_feet(), context.feet());
  const float wanted =
      weapon != nullptr ? min(0.8F * useful_range(*weapon), by_skill(context, 10, 20)) : unlimited;
  std::optional<Vec3> way = dodge(context);
  intent.run = way.has_value();
  if (!way && range > wanted) {
    const Intent approach = travel(context, {context.target_feet(), 0, context.target});
    intent.move = approach.move;
    intent.jump = approach.jump;
    if (context.brain().arrived == 0) return;
  }
  forget_route(context.sim, context.slot);
  if (!way) {
    Random random = chance_for(context, Stream::strafe, 0.8);
    const Vec3 toward = normalized(horizontal(context.target_feet() - context.feet()), {1, 0, 0});
    const Vec3 side = cross(unit_z, toward) * (random.below(2) == 0 ? 1.0F : -1.0F);
    if (random.unit() > by_skill(context, 0.3F, 1)) return;
    way = normalized(side - toward * (range < min(0.5F * wanted, 6) ? 1.5F : 0));
  }
  for (const float angle : {0.0F, 60.0F, -60.0F, 180.0F}) {
    intent.move = rotated(*way, sin_cos(angle));
    if (is_safe_way(context, intent.move)) return;
  }
  intent.move = {};
}

}  // namespace

Vec3 place_to_explore(const BrainContext& context) {
  Random random = context.sim.random(Stream::wander, context.actor().id, context.sim.now());
  if (const auto pickup = wanted_pickup(context); pickup && context.brain().goal != *pickup)
    return *pickup;
  const bool follows_noise = context.target != no_slot && random.unit() < 0.7F &&
                             context.sim.route(context.slot).setbacks == 0;
  return follows_noise ? context.target_feet() : random_goal(context, random);
}

void ready_weapons(const BrainContext& context, Intent& intent) {
  const Sim& sim = context.sim;
  const std::span<const Weapon> weapons = sim.state.rows_of<Weapon>(context.slot);
  intent.reload = !context.sees_target();
  if (weapons.size() < 2 || weapons[1].carried == 0) return;
  const float range = context.sees_target() ? distance(context.target_feet(), context.feet()) : 10;
  float best = -1;
  for (uint32_t i = 0; i < weapons.size(); ++i) {
    if (weapons[i].carried == 0 || weapons[i].ammo == 0) continue;
    // Favouring the one in hand stops it from switching to and fro.
    const float value = worth(sim, sim.weapon_params(context.slot, i), range) *
                        (i == context.actor().weapon ? 1.3F : 1);
    if (value <= best) continue;
    best = value;
    intent.weapon_slot = static_cast<uint16_t>(i + 1);
  }
}

Intent fight(const BrainContext& context) {
  const Sim& sim = context.sim;
  Intent intent;
  if (!context.sees_target()) {
    intent.move = dodge(context).value_or(Vec3{});
    if (!is_safe_way(context, normalized(intent.move, {1, 0, 0}))) intent.move = {};
    return intent;
  }
  ready_weapons(context, intent);
  intent.turn_scale = by_skill(context, 0.6F, 4);
  const Vec3 eye = eye_of(sim, context.slot);
  const Weapon* held = weapon_in_hand(sim, context.slot);
  if (held == nullptr || held->ammo == 0) {
    intent.look = middle_of(sim, context.target) - eye;
    footwork(context, nullptr, intent);
    return intent;
  }
  const WeaponParams weapon = sim.weapon_params(context.slot, context.actor().weapon);
  const Vec3 to_target = aim_point(context, weapon) - eye;
  const Vec3 aim = unsteady(context, to_target);
  intent.look = aim;
  intent.fire =
      pulls_trigger(context, weapon, aim, distance(context.target_feet(), context.feet()));
  footwork(context, &weapon, intent);
  return intent;
}

}  // namespace fpssim
