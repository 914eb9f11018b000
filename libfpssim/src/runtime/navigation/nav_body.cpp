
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
  if (movement.mode != MovementMode::walk || !params.body.solid) return {};
  return {movement.walk_speed, movement.acceleration, movement.air_acceleration,
          movement.jump_speed, rules.gravity * movement.gravity_multiplier};
}

}  // namespace fpssim
