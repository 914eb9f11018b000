
#include "runtime/sim/combat/health.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "runtime/sim/bodies/actor_bodies.hpp"
#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/combat/rows.hpp"
#include "runtime/sim/space/media_queries.hpp"

namespace fpssim {
namespace {

struct Loss {
  float health = 0;
  float armor = 0;
};

Vec3 knockback_of(const HealthParams& health, float speed, Vec3 away, float lift) {
  const Vec3 way =
      normalized(lift > 0 ? horizontal(away) + vertical(away.z * lift) : horizontal(away));
  return way * min(speed + health.knockback, health.max_knockback);
}

Loss take_hit(const Sim& sim, uint32_t slot, const Attack& attack, Vec3 away,
              const HitDetails& details) {
  const Actor& victim = sim.actor(slot);
  const HealthParams& health = sim.params(slot).health;
  const bool is_own = attack.attacker == victim.id;
  const bool friendly = attack.attacker != 0 && !is_own && attack.team == victim.team;
  if (victim.health <= 0 || sim.now() < victim.vulnerable_at ||
      (friendly && !sim.rules().friendly_fire)) {
    return {};
  }

  const float damage = min(is_own ? attack.damage * health.self_damage : attack.damage, unlimited);
  ActorCombat& vitals = combat::actor(sim, slot);
  vitals.attacker = attack.attacker;
  vitals.attacker_team = attack.team;
  vitals.hurt |= damage > 0 ? 1U : 0U;
  if (health.invulnerability > 0) vitals.vulnerable_at = sim.now() + health.invulnerability;
  if (health.regeneration_delay > 0 && damage > 0)
    vitals.regenerates_at = sim.now() + health.regeneration_delay + 1;
  const Vec3 kick = knockback_of(health, attack.knockback, away, details.lift);
  if (kick != Vec3{}) knock_back(sim, slot, kick);
  const float absorbed =
      details.ignores_armor ? 0 : lose_health(vitals.armor, damage * health.armor_absorption);
  return {lose_health(vitals.health, max(damage - absorbed, 0)), absorbed};
}

// Toward `goal`, by at most `step`.
float moved_toward(float value, float goal, float step) {
  return clamp(goal, value - step, value + step);
}

void regenerate_and_decay(const Sim& sim, uint32_t slot, const HealthParams& params) {
  ActorCombat& vitals = combat::actor(sim, slot);
  if (vitals.health <= 0) return;
  const float dt = sim.model.dt;
  if (vitals.armor > params.max)
    vitals.armor = moved_toward(vitals.armor, params.max, params.decay * dt);
  const bool is_full = vitals.health >= params.max;
  if (is_full && params.overheal_regeneration == 0) {
    vitals.health = moved_toward(vitals.health, params.max, params.decay * dt);
  } else if (sim.now() >= vitals.regenerates_at) {
    heal(sim, slot, (is_full ? params.overheal_regeneration : params.regeneration) * dt, is_full);
  }
}

// In m/s. Water leaves half of a fall's energy at the feet, and a quarter at the waist.
float felt_landing_speed(const SimView& sim, uint32_t slot) {
  const float speed = sim.scratch.actor_ticks[slot].landing_speed;
  if (speed == 0) return 0;
  constexpr std::array shares{1.0F, 0.5F, 0.25F, 0.0F};
  return speed * std::sqrt(shares.at(static_cast<size_t>(immersion_of(sim, slot).water)));
}

}  // namespace

void start_combat(const Sim& sim, uint32_t slot) {
  const HealthParams& health = sim.params(slot).health;
  combat::actor(sim, slot) = {.health = health.max};
  set_armor(sim, slot, health.armor);
  start_weapons(sim, slot);
}

void hurt(const Sim& sim, uint32_t slot, const Attack& attack, Vec3 away, Vec3 point,
          const HitDetails& details) {
  const Loss lost = take_hit(sim, slot, attack, away, details);
  if (lost.health + lost.armor <= 0) return;
  Event& event = sim.emit(FPS_EVENT_DAMAGE, sim.actor(slot).id, attack.attacker, point,
                          normalized(away), lost.health);
  details.describe(event);
  event.armor = lost.armor;
}

void damage_actor(const Sim& sim, uint32_t slot, float amount, uint32_t attacker) {
  Attack attack{.damage = amount};
  Vec3 away;
  if (attacker != no_slot) {
    attack.attacker = sim.actor(attacker).id;
    attack.team = sim.actor(attacker).team;
    away = sim.actor(slot).motion.position - sim.actor(attacker).motion.position;
  }
  combat::actor(sim, slot).unreported_damage += take_hit(sim, slot, attack, away, {}).health;
}

void report_damage_by_edits(const Sim& sim, uint32_t slot) {
  const Actor& actor = sim.actor(slot);
  if (const float lost = std::exchange(combat::actor(sim, slot).unreported_damage, 0); lost > 0)
    sim.emit(FPS_EVENT_DAMAGE, actor.id, actor.attacker, actor.motion.position, {}, lost);
}

void update_health(const Sim& sim) {
  for (const uint32_t slot : sim.scratch.living) {
    const HealthParams& params = sim.params(slot).health;
    if (params.fall_damage + params.regeneration + params.overheal_regeneration + params.decay == 0)
      continue;
    const float damage = damage_of_fall(params, felt_landing_speed(sim, slot));
    if (damage > 0)
      hurt(sim, slot, {.damage = damage}, {}, sim.actor(slot).motion.position,
           {.ignores_armor = true});
    regenerate_and_decay(sim, slot, params);
  }
}

void heal(const Sim& sim, uint32_t slot, float amount, bool overheals) {
  const HealthParams& params = sim.params(slot).health;
  float& health = combat::actor(sim, slot).health;
  health = max(health, min(health + amount, overheals ? most_health(params) : params.max));
}

void set_health(const Sim& sim, uint32_t slot, float health) {
  combat::actor(sim, slot).health = health;
  combat::actor(sim, slot).attacker = 0;
}

void set_armor(const Sim& sim, uint32_t slot, float armor) {
  combat::actor(sim, slot).armor = min(armor, most_armor(sim.params(slot).health));
}

void refit_health(const Sim& sim, uint32_t slot, float old_max) {
  float& health = combat::actor(sim, slot).health;
  const HealthParams& params = sim.params(slot).health;
  health = health == old_max ? params.max
                             : min(health, health > old_max ? most_health(params) : params.max);
  set_armor(sim, slot, sim.actor(slot).armor);
}

void forget_hurt(const Sim& sim, uint32_t slot) { combat::actor(sim, slot).hurt = 0; }

}  // namespace fpssim
