#include "sim/bot.hpp"

#include "sim/actions.hpp"
#include "sim/collecting.hpp"
#include "sim/link_following.hpp"
#include "sim/shapes.hpp"
#include "sim/trace.hpp"
#include "sim/weapons.hpp"

namespace fpssim {
namespace {

float by_skill(const Mind& mind, float novice, float expert) {
  return novice + (expert - novice) * mind.params().skill;
}

// Draws that stay the same for a while, with nothing to remember. Each bot has its own phase.
Random chance_for(const Mind& mind, Stream stream, double seconds) {
  const uint32_t id = mind.actor().id;
  return mind.sim.random(stream, id, (mind.sim.now() + 7 * id) / mind.sim.ticks(seconds));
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
float worth(const Sim& sim, const WeaponParams& weapon, float range) {
  const float interval = max(static_cast<float>(weapon.interval) * sim.model.dt,
                             weapon.trigger == Trigger::press ? 0.3F : sim.model.dt);
  const float rate = weapon.damage * static_cast<float>(weapon.pellets) / interval;
  const float safety = range < 1.2F * weapon.splash_radius ? 0.01F : 1;
  return rate * safety * min(square(useful_range(weapon) / max(range, 0.1F)), 1);
}

// Where to look for the shot to meet the target.
Vec3 aim_point(const Mind& mind, const WeaponParams& weapon) {
  const Vec3 middle = middle_of(mind.sim, mind.target);
  if (weapon.kind != WeaponKind::projectile) return middle;
  const float flight = min(distance(middle, mind.feet()) / weapon.speed, 1.5F);
  const Vec3 lead =
      horizontal(mind.sim.actor(mind.target).motion.velocity) * (flight * mind.params().skill);
  return middle + lead + vertical(0.5F * weapon.gravity * square(flight));
}

Vec3 unsteady(const Mind& mind, Vec3 direction) {
  Random random = chance_for(mind, Stream::aim, 0.25);
  const float error = by_skill(mind, 9, 0.3F);
  const float yaw = yaw_of(direction) + random.between(-error, error);
  return view_direction(yaw, pitch_of(direction) + random.between(-error, error));
}

bool would_hit_a_friend(const Mind& mind, const WeaponParams& weapon, const Ray& view) {
  const auto strike = trace(mind.sim, view, {weapon.mask, mind.actor().id});
  if (!strike) return false;
  if (strike->distance < 0.7F * weapon.splash_radius) return true;
  return strike->slot != no_slot && mind.sim.actor(strike->slot).team == mind.actor().team;
}

bool pulls_trigger(const Mind& mind, const WeaponParams& weapon, Vec3 aim, float range) {
  const Sim& sim = mind.sim;
  const Actor& actor = mind.actor();
  Brain& brain = mind.brain();
  const bool has_reacted =
      sim.now() - brain.entered_at >= static_cast<uint32_t>(sim.ticks(by_skill(mind, 0.6F, 0.15F)));
  if (!has_reacted || range > 2 * useful_range(weapon)) return false;
  if (weapon.kind == WeaponKind::touch)
    return weapon.trigger != Trigger::press || actor.fire_held == 0;
  if (weapon.trigger == Trigger::press && (actor.fire_held != 0 || sim.now() < brain.click_at))
    return false;
  const Vec3 view = view_direction(actor.yaw, actor.pitch);
  const float tolerance =
      max(sim.params(mind.target).body.radius, range * by_skill(mind, 0.06F, 0.02F));
  if (distance(view, aim) * range > tolerance) return false;
  if (would_hit_a_friend(mind, weapon, {eye_of(sim, mind.slot), view, range})) return false;
  brain.click_at = sim.now() + sim.ticks(by_skill(mind, 0.6F, 0.2F));
  return true;
}

// The way out of the path of the projectile that would strike soonest.
std::optional<Vec3> dodge(const Mind& mind) {
  if (chance_for(mind, Stream::dodge, 1).unit() >= mind.params().skill) return std::nullopt;
  const Vec3 middle = middle_of(mind.sim, mind.slot);
  const float danger = sideways_reach(mind.sim.params(mind.slot).body) + 0.3F;
  float soonest = 1;
  std::optional<Vec3> way;
  for (const Projectile& projectile : mind.sim.state.projectiles()) {
    if (projectile.attack.attacker == mind.actor().id) continue;
    const Vec3 offset = middle - projectile.position;
    const float time =
        dot(offset, projectile.velocity) / max(length_squared(projectile.velocity), 1e-6F);
    const Vec3 miss = offset - projectile.velocity * time;
    if (time <= 0 || time >= soonest ||
        length(miss) > danger + 0.5F * projectile.attack.splash_radius)
      continue;
    soonest = time;
    const Vec3 side = normalized(cross(unit_z, projectile.velocity), {1, 0, 0});
    way = dot(side, miss + mind.actor().motion.velocity * 0.1F) >= 0 ? side : -side;
  }
  return way;
}

// No wall and no drop within a couple of strides.
bool is_safe_way(const Mind& mind, Vec3 way) {
  const ActorParams& params = mind.sim.params(mind.slot);
  const Vec3 waist = mind.feet() + vertical(0.5F * params.body.height);
  const float ahead = params.body.radius + 1;
  const uint32_t mask = params.body.collision_mask;
  return !is_obstructed(mind.sim, {waist, way, ahead}, mask) &&
         is_obstructed(mind.sim, {waist + way * ahead, -unit_z, params.body.height}, mask);
}

void footwork(const Mind& mind, const WeaponParams* weapon, Intent& intent) {
  if (const auto pickup = is_in_need(mind) ? wanted_pickup(mind) : std::nullopt) {
    if (mind.sim.route(mind.slot).goal != *pickup) forget_route(mind.sim, mind.slot);
    intent.move = travel(mind, {*pickup, 0}).move;
    intent.run = true;
    return;
  }
  const float range = distance(mind.target_feet(), mind.feet());
  const float wanted =
      weapon != nullptr ? min(0.8F * useful_range(*weapon), by_skill(mind, 10, 20)) : unlimited;
  std::optional<Vec3> way = dodge(mind);
  intent.run = way.has_value();
  if (!way && range > wanted) {
    const Intent approach = travel(mind, {mind.target_feet(), 0, mind.target});
    intent.move = approach.move;
    intent.jump = approach.jump;
    if (mind.brain().arrived == 0) return;
  }
  forget_route(mind.sim, mind.slot);
  if (!way) {
    Random random = chance_for(mind, Stream::strafe, 0.8);
    const Vec3 toward = normalized(horizontal(mind.target_feet() - mind.feet()), {1, 0, 0});
    const Vec3 side = cross(unit_z, toward) * (random.below(2) == 0 ? 1.0F : -1.0F);
    if (random.unit() > by_skill(mind, 0.3F, 1)) return;
    way = normalized(side - toward * (range < min(0.5F * wanted, 6) ? 1.5F : 0));
  }
  for (const float angle : {0.0F, 60.0F, -60.0F, 180.0F}) {
    intent.move = rotated(*way, sin_cos(angle));
    if (is_safe_way(mind, intent.move)) return;
  }
  intent.move = {};
}

}  // namespace

Vec3 place_to_explore(const Mind& mind) {
  Random random = mind.sim.random(Stream::wander, mind.actor().id, mind.sim.now());
  if (const auto pickup = wanted_pickup(mind); pickup && mind.brain().goal != *pickup)
    return *pickup;
  const bool follows_noise =
      mind.target != no_slot && random.unit() < 0.7F && mind.sim.route(mind.slot).setbacks == 0;
  return follows_noise ? mind.target_feet() : random_goal(mind, random);
}

void ready_weapons(const Mind& mind, Intent& intent) {
  const Sim& sim = mind.sim;
  const std::span<const Weapon> weapons = sim.state.rows_of<Weapon>(mind.slot);
  intent.reload = !mind.sees_target();
  if (weapons.size() < 2 || weapons[1].carried == 0) return;
  const float range = mind.sees_target() ? distance(mind.target_feet(), mind.feet()) : 10;
  float best = -1;
  for (uint32_t i = 0; i < weapons.size(); ++i) {
    if (weapons[i].carried == 0 || weapons[i].ammo == 0) continue;
    // Favouring the one in hand stops it from switching to and fro.
    const float value =
        worth(sim, sim.weapon_params(mind.slot, i), range) * (i == mind.actor().weapon ? 1.3F : 1);
    if (value <= best) continue;
    best = value;
    intent.weapon_slot = static_cast<uint16_t>(i + 1);
  }
}

Intent fight(const Mind& mind) {
  const Sim& sim = mind.sim;
  Intent intent;
  if (!mind.sees_target()) {
    intent.move = dodge(mind).value_or(Vec3{});
    if (!is_safe_way(mind, normalized(intent.move, {1, 0, 0}))) intent.move = {};
    return intent;
  }
  ready_weapons(mind, intent);
  intent.turn_scale = by_skill(mind, 0.6F, 4);
  const Vec3 eye = eye_of(sim, mind.slot);
  const Weapon* held = weapon_in_hand(sim, mind.slot);
  if (held == nullptr || held->ammo == 0) {
    intent.look = middle_of(sim, mind.target) - eye;
    footwork(mind, nullptr, intent);
    return intent;
  }
  const WeaponParams weapon = sim.weapon_params(mind.slot, mind.actor().weapon);
  const Vec3 to_target = aim_point(mind, weapon) - eye;
  const Vec3 aim = unsteady(mind, to_target);
  intent.look = aim;
  intent.fire = pulls_trigger(mind, weapon, aim, distance(mind.target_feet(), mind.feet()));
  footwork(mind, &weapon, intent);
  return intent;
}

}  // namespace fpssim
