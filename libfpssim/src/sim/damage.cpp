#include "sim/damage.hpp"

#include "motion/controller.hpp"
#include "sim/effects.hpp"
#include "sim/shapes.hpp"

namespace fpssim {
namespace {

void splash(const Sim& sim, const Attack& attack, const Strike& strike) {
  // Just off the surface, which would otherwise block every line.
  const Vec3 centre = strike.point + strike.normal * 0.01F;
  const float radius = attack.splash_radius;
  for (const uint32_t slot : sim.actors_in(grown(Bounds{centre, centre}, radius))) {
    if (slot == strike.slot || (sim.params(slot).body.layers & attack.mask) == 0) continue;
    const Separation apart = separation({strike.point, 0, 0}, capsule_solid(body_of(sim, slot)));
    const float share = 1 - max(apart.gap, 0) / radius;
    const Vec3 middle = middle_of(sim, slot);
    if (share <= 0 || is_obstructed(sim, ray_between(centre, middle), attack.mask)) continue;
    Attack faded = attack;
    faded.damage *= share;
    faded.knockback *= share;
    hurt(sim, slot, faded, middle - centre, apart.point);
  }
}

}  // namespace

float take_hit(const Sim& sim, uint32_t slot, const Attack& attack, Vec3 away) {
  Actor& victim = sim.actor(slot);
  const HealthParams& health = sim.params(slot).health;
  const bool friendly =
      attack.attacker != 0 && attack.attacker != victim.id && attack.team == victim.team;
  if (victim.health <= 0 || sim.now() < victim.vulnerable_at ||
      (friendly && !sim.model.rules.friendly_fire)) {
    return 0;
  }
  const float before = victim.health;
  victim.health -= attack.damage;
  // Ten hits of 0.1 must take 1, whatever the rounding.
  if (victim.health < attack.damage * 1e-4F) victim.health = 0;
  victim.attacker = attack.attacker;
  victim.attacker_team = attack.team;
  victim.hurt |= attack.damage > 0 ? 1U : 0U;
  if (health.invulnerability > 0) victim.vulnerable_at = sim.now() + health.invulnerability;
  const Vec3 kick = normalized(horizontal(away)) * (attack.knockback + health.knockback);
  if (kick != Vec3{}) push_body(victim.motion, kick);
  return victim.health == 0 ? before : attack.damage;
}

void hurt(const Sim& sim, uint32_t slot, const Attack& attack, Vec3 away, Vec3 point) {
  const float lost = take_hit(sim, slot, attack, away);
  if (lost > 0)
    sim.emit(FPS_EVENT_DAMAGE, sim.actor(slot).id, attack.attacker, point, normalized(away), lost);
}

void land_shot(const Sim& sim, const Attack& attack, const Strike& strike, Vec3 away) {
  const uint32_t struck = strike.slot == no_slot ? 0 : sim.actor(strike.slot).id;
  sim.emit(FPS_EVENT_HIT, attack.attacker, struck, strike.point, strike.normal, attack.damage)
      .object = strike.object;
  add_effect(sim, FPS_EFFECT_MARK, attack.attacker, strike.point, strike.normal);
  if (strike.slot != no_slot) hurt(sim, strike.slot, attack, away, strike.point);
  if (attack.splash_radius > 0) splash(sim, attack, strike);
}

}  // namespace fpssim
