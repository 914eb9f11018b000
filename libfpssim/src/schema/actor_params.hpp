// Everything that an archetype sets, as the tick's systems read it.
#pragma once

#include <string>

#include "schema/animation.hpp"
#include "schema/body.hpp"
#include "schema/brain.hpp"
#include "schema/health.hpp"
#include "schema/movement.hpp"
#include "schema/weapon.hpp"

namespace fpssim {

// Angles as the least upward part of a unit normal, so that the tick compares without trigonometry.
struct SlopeLimits {
  float stand;
  float slide;
  float step;
};

struct ActorParams {
  BodyParams body;
  MovementParams movement;
  HealthParams health;
  BrainParams brain;
  AnimationParams animation;
  SlopeLimits slopes;  // follows from `movement`
};

struct ActorGroup {
  const ParamGroup* table;
  size_t offset;  // in ActorParams
};

std::span<const ActorGroup> actor_groups();
SlopeLimits slope_limits(const MovementParams& movement);

// A parameter that can be changed at run time.
struct Setting {
  const Param* param = nullptr;
  const ParamGroup* table = nullptr;
  size_t group_offset = 0;  // in ActorParams; 0 for a weapon's
  uint32_t key = 0;         // stands for its name in the state, in every version
};

std::span<const Setting> settings();
const Setting* find_setting(uint32_t key);
// By a lower-case path, such as movement.walk_speed.
const Setting& require_setting(const std::string& path);

}  // namespace fpssim
