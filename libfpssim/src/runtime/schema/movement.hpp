#pragma once

#include "runtime/schema/parameter.hpp"

namespace fpssim {

enum class MovementMode : int32_t { walk, thrust, fly, quake };

inline constexpr int32_t max_collision_iterations = 64;
inline constexpr int32_t max_kept_contacts = 256;

struct MovementParams {
  MovementMode mode;
  float walk_speed;
  float run_speed;
  float crouch_speed;
  float acceleration;
  float air_acceleration;
  float damping;
  float air_damping;
  float friction;
  float jump_speed;
  float gravity_multiplier;
  float min_step_height;
  float max_step_height;
  float step_cancel_angle;
  float max_static_angle;
  float max_slope_angle;
  float min_slide_speed;
  float max_slide_speed;
  float push_force;
  float min_update_rate;
  int32_t collision_iterations;
  int32_t max_contacts;
  int32_t heavy_contacts;
  float thrust;
  float drag;
  float noise;
  float climb_speed;
  float swim_speed;
  float sink_speed;
  float water_drag;
  float climb_out_height;
  float quake_acceleration;
  float quake_air_acceleration;
  float quake_water_acceleration;
  float quake_friction;
  float quake_stop_speed;
  bool auto_step;
  bool slope_sliding;
  bool push_props;
};

extern const ParamGroup movement_table;

// Whether its input is a wish to walk.
constexpr bool is_on_foot(MovementMode mode) {
  return mode == MovementMode::walk || mode == MovementMode::quake;
}

// The highest ledge that it gets onto without jumping.
constexpr float step_limit(const MovementParams& movement) {
  return movement.auto_step ? max(movement.max_step_height, movement.min_step_height)
                            : movement.min_step_height;
}

}  // namespace fpssim
