
#include "runtime/sim/combat/health.hpp"

#include <algorithm>
#include <utility>

#include "runtime/sim/bodies/actor_bodies.hpp"
#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/combat/rows.hpp"

namespace fpssim {
namespace {

// Returns the health that it lost.
float take_hit(const Sim& sim, uint32_t slot, const Attack& attack, Vec3 away) {
  const Actor& victim = sim.actor(slot);
  const HealthParams& health = sim.params(slot).health;
  const bool friendly =
      attack.attacker != 0 && attack.attacker != victim.id && attack.team == victim.team;
  if (victim.health <= 0 || sim.now() < victim.vulnerable_at ||
      (friendly && !sim.model.rules.friendly_fire)) {
    return 0;
  }

  ActorCombat& vitals = combat::actor(sim, slot);
  vitals.attacker = attack.attacker;
  vitals.attacker_team = attack.team;
  vitals.hurt |= attack.damage > 0 ? 1U : 0U;
  if (health.invulnerability > 0) vitals.vulnerable_at = sim.now() + health.invulnerability;
  const Vec3 kick = normalized(horizontal(away)) * (attack.knockback + health.knockback);
  if (kick != Vec3{}) knock_back(sim, slot, kick);
  return lose_health(vitals.health, attack.damage);
}

}  // namespace

void start_combat(const Sim& sim, uint32_t slot) {
  combat::actor(sim, slot) = {.health = sim.params(slot).health.max};
  const std::span<Weapon> weapons = combat::weapons(sim, slot);
  std::ranges::fill(weapons, Weapon{});
  for (uint32_t i = 0; i < sim.profile(slot).weapons.size(); ++i) {
    weapons[i].carried = 1;
    fill_weapon(sim, slot, i, sim.weapon_params(slot, i).ammo);
  }
}

void hurt(const Sim& sim, uint32_t slot, const Attack& attack, Vec3 away, Vec3 point) {
  const float lost = take_hit(sim, slot, attack, away);
  if (lost > 0)
    sim.emit(FPS_EVENT_DAMAGE, sim.actor(slot).id, attack.attacker, point, normalized(away), lost);
}

void damage_actor(const Sim& sim, uint32_t slot, float amount, uint32_t attacker) {
  Attack attack{.damage = amount};
  Vec3 away;
  if (attacker != no_slot) {
    attack.attacker = sim.actor(attacker).id;
    attack.team = sim.actor(attacker).team;
    away = sim.actor(slot).motion.position - sim.actor(attacker).motion.position;
  }
  combat::actor(sim, slot).unreported_damage += take_hit(sim, slot, attack, away);
}

void report_damage_by_edits(const Sim& sim, uint32_t slot) {
  const Actor& actor = sim.actor(slot);
  if (const float lost = std::exchange(combat::actor(sim, slot).unreported_damage, 0); lost > 0)
    sim.emit(FPS_EVENT_DAMAGE, actor.id, actor.attacker, actor.motion.position, {}, lost);
}

void heal(const Sim& sim, uint32_t slot, float amount) {
  float& health = combat::actor(sim, slot).health;
  health = min(health + amount, sim.params(slot).health.max);
}

void set_health(const Sim& sim, uint32_t slot, float health) {
  combat::actor(sim, slot).health = health;
  combat::actor(sim, slot).attacker = 0;
}

void refit_health(const Sim& sim, uint32_t slot, float old_max) {
  float& health = combat::actor(sim, slot).health;
  const float most = sim.params(slot).health.max;
  health = health == old_max ? most : min(health, most);
}

void forget_hurt(const Sim& sim, uint32_t slot) { combat::actor(sim, slot).hurt = 0; }

}  // namespace fpssim
