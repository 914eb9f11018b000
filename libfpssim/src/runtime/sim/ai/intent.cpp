#include "runtime/sim/ai/intent.hpp"

namespace fpssim {

void InputBuilder::add(uint32_t slot, const Intent& intent) {
  const ActorParams& params = sim_.params(slot);
  Input& input = sim_.output.inputs[slot].input;
  input.fire = intent.fire ? 1 : 0;
  input.run = intent.run ? 1 : 0;
  input.jump = intent.jump ? 1 : 0;
  input.reload = intent.reload ? 1 : 0;
  input.use = intent.use ? 1 : 0;
  input.weapon_slot = intent.weapon_slot;
  // Thrust acts only along the facing, so such a body has to look where it goes.
  const Vec3 level = horizontal(intent.move);
  const bool thrusts = params.movement.mode == MovementMode::thrust && level != Vec3{};
  if (thrusts) input.forward = length(level);
  if (intent.move.z != 0) input.up = intent.move.z;
  if (!intent.look && intent.move == Vec3{}) return;
  slots_[count_] = slot;
  looks_[count_] = thrusts ? level : intent.look.value_or(Vec3{});
  moves_[count_] = thrusts ? Vec3{} : intent.move;
  shares_[count_] = min(1, params.brain.turn_stiffness * intent.turn_scale * sim_.model.dt);
  // The turn toward its look does the rest.
  input.look_up = intent.pull_down * (shares_[count_] - 1) + 0.0F;
  if (++count_ == lane_count) finish();
}

void InputBuilder::finish() {
  const size_t count = std::exchange(count_, 0);
  if (count == 0) return;
  const Lanes<Angles> wanted = angles_of(looks_, count);
  Lanes<float> yaws{};
  for (size_t i = 0; i < count; ++i) {
    const Actor& actor = sim_.actor(slots_[i]);
    Input& input = sim_.output.inputs[slots_[i]].input;
    if (horizontal(looks_[i]) != Vec3{})
      input.turn_left = wrap_degrees(wanted[i].yaw - actor.yaw) * shares_[i];
    if (looks_[i] != Vec3{}) input.look_up += (wanted[i].pitch - actor.pitch) * shares_[i];
    // It moves after it has turned.
    yaws[i] = actor.yaw + input.turn_left;
  }
  const Lanes<SinCos> facings = sin_cos(yaws, count);
  for (size_t i = 0; i < count; ++i) {
    if (moves_[i] == Vec3{}) continue;
    Input& input = sim_.output.inputs[slots_[i]].input;
    input.forward = dot(moves_[i], forward_axis(facings[i]));
    input.right = dot(moves_[i], right_axis(facings[i]));
    // In quake mode the larger axis sets the speed.
    const float larger = max(std::fabs(input.forward), std::fabs(input.right));
    if (sim_.params(slots_[i]).movement.mode != MovementMode::quake || larger == 0) continue;
    const float scale = length(horizontal(moves_[i])) / larger;
    input.forward *= scale;
    input.right *= scale;
  }
}

}  // namespace fpssim
