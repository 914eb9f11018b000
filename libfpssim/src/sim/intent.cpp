#include "sim/intent.hpp"

#include "math/functions.hpp"

namespace fpssim {

Input to_input(const Mind& mind, const Intent& intent) {
  const Actor& actor = mind.actor();
  const MovementMode mode = mind.sim.params(mind.slot).movement.mode;
  const bool moves = intent.move != Vec3{};
  // Thrust acts only along the facing, so such a body has to look where it goes.
  const std::optional<Vec3> look =
      mode == MovementMode::thrust && moves ? intent.move : intent.look;
  Input input{};
  if (look && *look != Vec3{}) {
    const float share =
        min(1, mind.params().turn_stiffness * intent.turn_scale * mind.sim.model.dt);
    if (horizontal(*look) != Vec3{})
      input.turn_left = wrap_degrees(yaw_of(*look) - actor.yaw) * share;
    input.look_up = (pitch_of(*look) - actor.pitch) * share;
  }
  if (moves && mode == MovementMode::thrust) {
    input.forward = length(intent.move);
  } else if (moves) {
    // It moves after it has turned.
    const SinCos yaw = sin_cos(actor.yaw + input.turn_left);
    input.forward = dot(intent.move, forward_axis(yaw));
    input.right = dot(intent.move, right_axis(yaw));
    input.up = intent.move.z;
  }
  input.fire = intent.fire ? 1 : 0;
  input.run = intent.run ? 1 : 0;
  input.jump = intent.jump ? 1 : 0;
  input.reload = intent.reload ? 1 : 0;
  input.weapon_slot = intent.weapon_slot;
  return input;
}

}  // namespace fpssim
