#pragma once

#include <utility>

#include "runtime/schema/parameter.hpp"

namespace fpssim {

struct HealthParams {
  float max;
  Ticks invulnerability;
  float knockback;
  Ticks respawn_delay;
  Ticks breath;
  float drowning_damage;
  float max_knockback;
  float self_damage;
  float armor;
  float max_armor;
  float armor_absorption;
  float overheal;
  float decay;
  float regeneration;
  float overheal_regeneration;
  Ticks regeneration_delay;
  float safe_fall_speed;
  float fall_damage;
  float max_fall_damage;
};

constexpr float most_health(const HealthParams& health) {
  return min(health.max + health.overheal, unlimited);
}

constexpr float most_armor(const HealthParams& health) {
  return health.max_armor != unlimited ? health.max_armor : max(health.max, health.armor);
}

// For landing at this speed, in m/s.
constexpr float damage_of_fall(const HealthParams& health, float speed) {
  return clamp((speed - health.safe_fall_speed) * health.fall_damage, 0, health.max_fall_damage);
}

extern const ParamGroup health_table;

// Takes health down to zero and no further, and returns what was lost.
inline float lose_health(float& health, float damage) {
  // Ten hits of 0.1 must take 1, whatever the rounding.
  if (health - damage < damage * 1e-4F) return std::exchange(health, 0);
  health -= damage;
  return damage;
}

}  // namespace fpssim
