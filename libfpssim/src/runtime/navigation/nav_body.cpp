
#include "runtime/navigation/nav_body.hpp"

#include "runtime/math/functions.hpp"

namespace fpssim {

NavBody nav_body(const ActorParams& params) {
  const float z = params.slopes.stand;
  return {params.body.radius, params.body.height, step_limit(params.movement),
          atan2_degrees(std::sqrt(1 - square(z)), z), params.body.collision_mask};
}

Gait gait_of(const ActorParams& params, const Rules& rules) {
  const MovementParams& movement = params.movement;
  if (!is_on_foot(movement.mode) || !params.body.solid) return {};
  Gait gait{movement.walk_speed, movement.acceleration, movement.air_acceleration,
            movement.jump_speed, rules.gravity * movement.gravity_multiplier};
  if (movement.mode == MovementMode::quake) {
    // Friction works against it, most of all near its full speed.
    gait.acceleration =
        max(movement.quake_acceleration - 0.75F * movement.quake_friction, 0.1F) * gait.speed;
    gait.air_acceleration = movement.quake_air_acceleration * gait.speed;
  }
  return gait;
}

}  // namespace fpssim
