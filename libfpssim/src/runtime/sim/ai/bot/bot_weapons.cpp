
#include "runtime/sim/ai/bot/bot_weapons.hpp"

#include <algorithm>

#include "runtime/sim/ai/clues.hpp"
#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/combat/shots.hpp"
#include "runtime/sim/combat/throwing.hpp"
#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/shapes.hpp"
#include "runtime/sim/space/trace.hpp"

namespace fpssim {
namespace {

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
  const float rate =
      weapon.damage * falloff_at(weapon, range) * static_cast<float>(weapon.pellets) / interval;
  const float safety = range < 1.2F * weapon.splash_radius ? 0.01F : 1;
  return rate * safety * min(square(useful_range(weapon) / max(range, 0.1F)), 1);
}

// The share of a full magazine that the weapon in hand holds.
float magazine_share(const BrainContext& context) {
  const Weapon* held = weapon_in_hand(context.sim, context.slot);
  if (held == nullptr || held->magazine == endless || held->ammo == 0) return 1;
  const WeaponParams weapon = context.sim.weapon_params(context.slot, context.actor().weapon);
  return static_cast<float>(held->magazine) / static_cast<float>(full_magazine(*held, weapon));
}

// It holds its fire for a moment when a fight begins, and for less if it was facing that way.
void notice_target(const BrainContext& context) {
  const Sim& sim = context.sim;
  Brain& brain = context.brain();
  if (brain.foe == 0 || context.seconds_since(brain.fought_at) > 0.5F) {
    const Vec3 toward = normalized(horizontal(brain.last_seen - context.feet()));
    const bool was_ready = dot(toward, forward_axis(sin_cos(context.actor().yaw))) > 0.9F;
    Random random = sim.random(Stream::reaction, context.actor().id, sim.now());
    brain.click_at = context.tick_in(context.by_skill(0.5F, 0.08F) * random.between(0.8F, 1.2F) *
                                     (was_ready ? 0.6F : 1));
  }
  brain.foe = brain.target;
  brain.fought_at = sim.now();
  if (brain.seen_at == sim.now()) brain.foe_velocity = sim.actor(context.target).motion.velocity;
}

// In metres for each metre of range. Each step of skill takes off about the same share.
float aim_error(const BrainContext& context, float crossing) {
  return square(context.by_skill(0.39F, 0.09F)) * (0.4F + 0.6F * crossing);
}

// At the head, if that hurts more and its hand is steady enough for this range.
Vec3 point_to_aim_at(const BrainContext& context, const WeaponParams& weapon, Vec3 eye) {
  const Brain& brain = context.brain();
  const BodyParams& body = context.sim.params(context.target).body;
  const bool is_worth_it = body.hit_zones.x > body.hit_zones.y && weapon.splash_radius == 0 &&
                           brain.seen_part <= BodyPart::head;
  if (!is_worth_it) return last_seen_point(context, eye);
  const float height = hit_height(context.sim, context.target);
  const Vec3 head = brain.last_seen + vertical(0.5F * (1 + top_of_torso) * height);
  const bool is_steady = aim_error(context, 0) * distance(eye, head) < (1 - top_of_torso) * height;
  return is_steady ? head : last_seen_point(context, eye);
}

// From the eye to where a shot should meet the target. Between looks it assumes a steady course.
Vec3 line_of_fire(const BrainContext& context, const WeaponParams& weapon, Vec3 eye) {
  const Brain& brain = context.brain();
  const Vec3 line = point_to_aim_at(context, weapon, eye) +
                    brain.foe_velocity * context.seconds_since(brain.seen_at) - eye;
  if (weapon.kind != WeaponKind::projectile) return line;
  const float flight = min(length(line) / weapon.speed, 1.5F);
  return line + horizontal(brain.foe_velocity) * (flight * context.params().skill) +
         vertical(0.5F * weapon.gravity * square(flight));
}

Vec3 unsteady(const BrainContext& context, Vec3 direction) {
  Random random = context.chance_for(Stream::aim, 0.25);
  const Vec3 left = normalized(cross(unit_z, direction), {0, 1, 0});
  // A target that stands still, or comes straight on, is easier than one that crosses its view.
  const float crossing = min(std::fabs(dot(context.brain().foe_velocity, left)) / 3, 1);
  const float error = aim_error(context, crossing);
  const float aside = random.between(-error, error);
  const float above = random.between(-error, error);
  return normalized(direction + left * aside + cross(direction, left) * above);
}

bool would_hit_a_friend(const BrainContext& context, const WeaponParams& weapon, const Ray& view) {
  const Sim& sim = context.sim;
  if (weapon.kind == WeaponKind::projectile && weapon.splash_radius > 0) {
    // The muzzle may be behind cover that the eye looks past.
    const Vec3 muzzle =
        context.feet() +
        muzzle_from_feet(sim, context.slot, weapon.muzzles.items[0], context.actor().yaw);
    if (is_covered(sim, {muzzle, view.direction, 0.7F * weapon.splash_radius}, weapon.mask))
      return true;
  }
  const auto strike = trace(sim, view, {weapon.mask, context.actor().id});
  if (!strike) return false;
  if (strike->distance < 0.7F * weapon.splash_radius) return true;
  return strike->slot != no_slot && sim.actor(strike->slot).team == context.actor().team;
}

// Whether its last shots have opened the spread too far. So it fires in bursts.
bool waits_for_bloom(const BrainContext& context, const WeaponParams& weapon, float range) {
  if (weapon.bloom == 0) return false;
  const Sim& sim = context.sim;
  const float excess = spread_at(sim, context.slot, weapon, sim.now()) -
                       spread_at(sim, context.slot, weapon, UINT32_MAX);
  return sin_cos(excess).sin * range > context.by_skill(2, 0.2F);
}

bool decides_to_fire(const BrainContext& context, const Weapon& held, const WeaponParams& weapon,
                     const Ray& aim) {
  const Actor& actor = context.actor();
  Brain& brain = context.brain();
  const bool clicks = weapon.trigger == Trigger::press;
  if (context.sim.now() < brain.click_at || (clicks && actor.fire_held != 0)) return false;
  if (weapon.trigger != Trigger::charge && context.sim.now() < held.ready_at) return false;
  if (weapon.kind == WeaponKind::touch) return true;
  if (aim.length > 2 * useful_range(weapon) || waits_for_bloom(context, weapon, aim.length))
    return false;
  const Vec3 view = view_direction(actor.yaw, actor.pitch);
  const float tolerance = max(1.5F * context.sim.params(context.target).body.radius,
                              aim.length * context.by_skill(0.08F, 0.02F));
  if (distance(view, aim.direction) * aim.length > tolerance) return false;
  if (would_hit_a_friend(context, weapon, {aim.origin, view, aim.length})) return false;
  if (clicks) brain.click_at = context.tick_in(context.by_skill(0.6F, 0.2F));
  return true;
}

// The view for a grenade at where the enemy is, or has just been. Nothing if that is out of reach,
// or too near itself or a friend.
std::optional<Vec3> grenade_view(const BrainContext& context, const WeaponParams& weapon) {
  const Sim& sim = context.sim;
  const std::optional<Clue> enemy = recent_clue(context, sim.ticks(3));
  if (!enemy || enemy->tick <= context.brain().checked_at) return std::nullopt;
  const float danger = 0.8F * weapon.splash_radius;
  const Vec3 offset = enemy->place - context.feet();
  if (length(offset) < 1.5F * danger) return std::nullopt;
  const auto is_friend = [&](uint32_t slot) {
    return sim.actor(slot).team == context.actor().team;
  };
  if (sim.rules().friendly_fire &&
      std::ranges::any_of(actors_in(sim, grown(Bounds{enemy->place, enemy->place}, danger)),
                          is_friend))
    return std::nullopt;
  if (!context.sees_target()) {
    // Short, since it bounces on.
    const Vec3 spot = enemy->place - horizontal(offset) * (0.5F * weapon.bounce);
    return view_for_throw(sim, context.slot, weapon, spot + vertical(0.2F));
  }
  const float lead = length(offset) / weapon.speed * context.params().skill;
  return view_for_throw(sim, context.slot, weapon,
                        enemy->place + horizontal(context.brain().foe_velocity) * lead +
                            vertical(0.3F * hit_height(sim, context.target)));
}

// Now and then, and more often at an enemy that it cannot shoot at.
bool feels_like_a_grenade(const BrainContext& context) {
  return context.chance_for(Stream::grenade, 2).unit() <
         context.by_skill(0.2F, 0.8F) * (context.sees_target() ? 0.25F : 1);
}

// What its worth is multiplied by.
float appeal_of_grenade(const BrainContext& context, const Weapon& held,
                        const WeaponParams& weapon) {
  if (!grenade_view(context, weapon)) return 1e-4F;
  const bool is_ready = held.ready_at <= context.sim.now() + weapon.switch_time;
  return is_ready && feels_like_a_grenade(context) ? 100 : context.sees_target() ? 0.5F : 1e-4F;
}

// Returns whether it has somewhere to throw.
bool throw_grenade(const BrainContext& context, const Weapon& held, const WeaponParams& weapon,
                   Intent& intent) {
  const std::optional<Vec3> view = grenade_view(context, weapon);
  if (!view) return false;
  const Actor& actor = context.actor();
  intent.look = unsteady(context, *view);
  const bool is_ready = context.sim.now() >= std::max(held.ready_at, context.brain().click_at) &&
                        (weapon.trigger != Trigger::press || actor.fire_held == 0);
  intent.fire = is_ready && distance(view_direction(actor.yaw, actor.pitch), *intent.look) < 0.04F;
  return true;
}

}  // namespace

std::optional<float> fighting_range(const BrainContext& context) {
  const Weapon* held = weapon_in_hand(context.sim, context.slot);
  if (held == nullptr || held->ammo == 0) return std::nullopt;
  return min(0.8F * useful_range(context.sim.weapon_params(context.slot, context.actor().weapon)),
             context.by_skill(7, 14));
}

bool needs_reload(const BrainContext& context) {
  const Weapon* held = weapon_in_hand(context.sim, context.slot);
  return held != nullptr && (held->reloaded_at != 0 ||
                             magazine_share(context) < (context.sees_target() ? 0.1F : 0.35F));
}

void ready_weapons(const BrainContext& context, Intent& intent) {
  const Sim& sim = context.sim;
  const Brain& brain = context.brain();
  if (!context.sees_target()) {
    // With an enemy about, it keeps a magazine that will do for one more fight.
    const std::optional<Clue> enemy = recent_clue(context, sim.ticks(2));
    intent.reload = !enemy || enemy->tick <= brain.checked_at || needs_reload(context);
  }
  const std::span<const Weapon> weapons = sim.state.rows_of<Weapon>(context.slot);
  if (weapons.size() < 2 || weapons[1].carried == 0) return;
  const float range = context.sees_target() ? distance(brain.last_seen, context.feet()) : 10;
  float best = -1;
  for (uint32_t i = 0; i < weapons.size(); ++i) {
    if (weapons[i].carried == 0 || weapons[i].ammo == 0) continue;
    const bool is_loaded = weapons[i].magazine != 0 && weapons[i].reloaded_at == 0;
    // Favouring the one in hand stops it from switching to and fro.
    const WeaponParams weapon = sim.weapon_params(context.slot, i);
    const float value = worth(sim, weapon, range) *
                        (is_thrown(weapon) ? appeal_of_grenade(context, weapons[i], weapon) : 1) *
                        (i == context.actor().weapon ? 1.3F : 1) *
                        (is_loaded || !context.sees_target() ? 1 : 0.3F);
    if (value <= best) continue;
    best = value;
    intent.weapon_slot = static_cast<uint16_t>(i + 1);
  }
}

void aim_and_fire(const BrainContext& context, Intent& intent) {
  notice_target(context);
  intent.turn_scale = context.by_skill(0.8F, 4);
  const Vec3 eye = eye_of(context.sim, context.slot);
  const Weapon* held = weapon_in_hand(context.sim, context.slot);
  if (held == nullptr || held->ammo == 0) {
    intent.look = last_seen_point(context, eye) - eye;
    return;
  }
  const WeaponParams weapon = context.sim.weapon_params(context.slot, context.actor().weapon);
  if (is_thrown(weapon)) {
    if (!throw_grenade(context, *held, weapon, intent))
      intent.look = last_seen_point(context, eye) - eye;
    return;
  }
  if (const bool has_just_fired = held->ready_at + 1 == context.sim.now() + weapon.interval;
      has_just_fired)
    intent.pull_down = weapon.recoil * context.params().skill;
  const Vec3 line = line_of_fire(context, weapon, eye);
  // Its view trails what it looks at, so it looks ahead by as much, if it has the skill.
  const float lag = min(1 / max(context.params().turn_stiffness * intent.turn_scale, 1), 0.2F);
  const Vec3 drift = horizontal(context.brain().foe_velocity - context.actor().motion.velocity);
  const Vec3 aim = unsteady(context, normalized(line, unit_z));
  intent.look = aim * length(line) + drift * (lag * context.params().skill);
  intent.fire = decides_to_fire(context, *held, weapon, {eye, aim, length(line)});
}

void throw_at_hidden_enemy(const BrainContext& context, Intent& intent) {
  const Weapon* held = weapon_in_hand(context.sim, context.slot);
  const uint32_t index = context.actor().weapon;
  if (held != nullptr && held->ammo != 0 &&
      is_thrown(context.sim.unchanged_weapon(context.slot, index)) && feels_like_a_grenade(context))
    throw_grenade(context, *held, context.sim.weapon_params(context.slot, index), intent);
}

}  // namespace fpssim
