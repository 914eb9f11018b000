#include "sim/damage.hpp"

#include "motion/controller.hpp"
#include "sim/effects.hpp"
#include "sim/objects.hpp"
#include "sim/props.hpp"
#include "sim/shapes.hpp"

namespace fpssim {
namespace {

Attack faded(Attack attack, float distance) {
  const float share = 1 - max(distance, 0) / attack.splash_radius;
  attack.damage *= share;
  attack.knockback *= share;
  attack.impulse *= share;
  return attack;
}

void splash(const Sim& sim, const Attack& attack, const Strike& strike) {
  // Just off the surface, which would otherwise block every line.
  const Vec3 centre = strike.point + strike.normal * 0.01F;
  const float radius = attack.splash_radius;
  for (const uint32_t slot : sim.actors_in(grown(Bounds{centre, centre}, radius))) {
    if (slot == strike.slot || (sim.params(slot).body.layers & attack.mask) == 0) continue;
    const Separation apart = separation({strike.point, 0, 0}, capsule_solid(body_of(sim, slot)));

    const Vec3 middle = middle_of(sim, slot);
    if (apart.gap >= radius || is_covered(sim, ray_between(centre, middle), attack.mask)) continue;
    hurt(sim, slot, faded(attack, apart.gap), middle - centre, apart.point);
  }
  for_each_prop(sim, grown(Bounds{centre, centre}, radius), attack.mask, [&](uint32_t index) {
    const Solid solid = prop_solid(sim, index);
    const Separation apart = separation({strike.point, 0, 0}, solid);
    const Ray line = ray_between(centre, apart.point + apart.normal * 0.01F);
    if (index + 1 == strike.object || apart.gap >= radius || is_covered(sim, line, attack.mask))
      return;
    hit_prop(sim, index, faded(attack, apart.gap), normalized(solid.centre - centre), apart.point);
  });
}

}  // namespace

float lose_health(float& health, float damage) {
  // Ten hits of 0.1 must take 1, whatever the rounding.
  if (health - damage < damage * 1e-4F) return std::exchange(health, 0);
  health -= damage;
  return damage;
}

float abyss_of(const Sim& sim) {
  return sim.geometry().mesh.bounds().low.z - sim.model.rules.fall_limit;
}

float take_hit(const Sim& sim, uint32_t slot, const Attack& attack, Vec3 away) {
  Actor& victim = sim.actor(slot);
  const HealthParams& health = sim.params(slot).health;
  const bool friendly =
      attack.attacker != 0 && attack.attacker != victim.id && attack.team == victim.team;
  if (victim.health <= 0 || sim.now() < victim.vulnerable_at ||
      (friendly && !sim.model.rules.friendly_fire)) {
    return 0;
  }

  victim.attacker = attack.attacker;
  victim.attacker_team = attack.team;
  victim.hurt |= attack.damage > 0 ? 1U : 0U;
  if (health.invulnerability > 0) victim.vulnerable_at = sim.now() + health.invulnerability;
  const Vec3 kick = normalized(horizontal(away)) * (attack.knockback + health.knockback);
  if (kick != Vec3{}) push_body(victim.motion, kick);
  return lose_health(victim.health, attack.damage);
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
  if (sim.model.objects.is_prop(strike.object))
    hit_prop(sim, strike.object - 1, attack, strike.direction, strike.point);
  if (attack.splash_radius > 0) splash(sim, attack, strike);
}

}  // namespace fpssim
