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
};

extern const ParamGroup health_table;

// Takes health down to zero and no further, and returns what was lost.
inline float lose_health(float& health, float damage) {
  // Ten hits of 0.1 must take 1, whatever the rounding.
  if (health - damage < damage * 1e-4F) return std::exchange(health, 0);
  health -= damage;
  return damage;
}

}  // namespace fpssim
