#pragma once

#include "runtime/schema/parameter.hpp"

namespace fpssim {

enum class PatrolOrder : int32_t { loop, ping_pong };

struct BrainParams {
  float turn_stiffness;
  uint32_t sight_mask;
  float sight_range;
  float field_of_view;
  Ticks look_interval;
  float hearing;
  Ticks memory;
  float attack_inner_radius;
  float attack_outer_radius;
  float follow_range;
  float idle_range;
  float aggro_range;
  Ticks replan_interval;
  float reach_radius;
  float marker_radius;
  PatrolOrder patrol;
  float skill;
};

extern const ParamGroup brain_table;

}  // namespace fpssim
