// What a pickup's `effect` does to the parameters of an actor and of its weapons.
#pragma once

#include "runtime/schema/actor_params.hpp"

namespace fpssim {

struct ParamChange {
  const Setting* setting = nullptr;
  std::optional<float> factor;      // none: `value` replaces the parameter
  std::array<uint32_t, 3> value{};  // the parameter's bytes
};

struct PowerUpEffect {
  std::span<const ParamChange> changes;
  uint64_t key = 0;   // equal for equal changes, and 0 for none
  uint32_t name = 0;  // the label of a built-in's
};

void apply_effect(const PowerUpEffect& effect, int32_t tick_rate, ActorParams& params);
void apply_effect(const PowerUpEffect& effect, int32_t tick_rate, WeaponParams& weapon);

}  // namespace fpssim
