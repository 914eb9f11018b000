#include "sim/movement.hpp"

#include "motion/controller.hpp"
#include "sim/objects.hpp"
#include "sim/obstacles.hpp"
#include "sim/props.hpp"
#include "sim/shapes.hpp"

namespace fpssim {
namespace {

// An actor that flies off for ever stops here, where numbers are still good.
constexpr float edge_of_space = 3 * max_coordinate;

void change_stance(const Sim& sim, uint32_t slot, bool crouch) {
  Motion& motion = sim.actor(slot).motion;
  if (crouch == (motion.crouched != 0)) return;
  const ActorParams& params = sim.params(slot);
  const Bounds standing =
      bounds_of(Capsule{motion.position, params.body.radius, params.body.height});
  if (crouch ||
      has_headroom(params, motion, obstacles_for(sim, slot, standing), sim.scratch.motion)) {
    motion.crouched = crouch ? 1 : 0;
    motion.clearing = {};
  }
}

Wish wish_of(const Actor& actor, const Input& input, const MovementParams& movement) {
  const float forward = clamp(input.forward, -1, 1);
  const float right = movement.mode == MovementMode::thrust ? 0 : clamp(input.right, -1, 1);
  const float up = movement.mode == MovementMode::fly ? clamp(input.up, -1, 1) : 0;
  if (forward == 0 && right == 0 && up == 0) return std::nullopt;
  const SinCos yaw = sin_cos(actor.yaw);
  const Vec3 direction =
      shortened_to(forward_axis(yaw) * forward + right_axis(yaw) * right + vertical(up), 1);
  if (movement.mode == MovementMode::thrust) return direction * movement.thrust;
  if (movement.mode == MovementMode::fly) return direction * movement.walk_speed;
  if (actor.motion.crouched != 0) return direction * movement.crouch_speed;
  return direction * (input.run != 0 ? movement.run_speed : movement.walk_speed);
}

// On a moving thing, a velocity is relative to it. The controller adds it back on walking off.
void change_carrier(const Sim& sim, const Motion& before, Motion& motion, bool jumped) {
  if (jumped) {
    const Vec3 carried = object_velocity(sim, before.ground);
    push_body(motion, horizontal(carried) + vertical(max(carried.z, 0)));
  } else if (before.grounded == 0) {
    push_body(motion, -horizontal(object_velocity(sim, motion.ground)));
  }
}

Obstacles obstacles_of_move(const Sim& sim, uint32_t slot, const MoveRequest& request) {
  const ActorParams& params = sim.params(slot);
  const Motion& motion = sim.actor(slot).motion;
  if (sim.model.objects.props.empty() && sim.objects().platforms.empty() &&
      sim.is_alone(slot, rough_reach(params, motion, request)))
    return {.level = &sim.geometry().mesh, .slop = sim.geometry().slop};
  return obstacles_for(sim, slot, move_reach(params, motion, request),
                       params.body.solid ? WithActors::yes : WithActors::no);
}

void move_actor(const Sim& sim, uint32_t slot) {
  Actor& actor = sim.actor(slot);
  Motion& motion = actor.motion;
  Turn& own = sim.scratch.turns[slot];
  const ActorParams& params = sim.params(slot);
  change_stance(sim, slot, own.input.crouch != 0);
  const MoveRequest request{
      wish_of(actor, own.input, params.movement), own.input.jump != 0 && actor.jump_held == 0,
      sim.model.rules.gravity * params.movement.gravity_multiplier, sim.model.dt};
  actor.jump_held = own.input.jump != 0 ? 1 : 0;
  if (stays_at_rest(motion, request)) return;

  const Motion before = motion;
  const Vec3 start = motion.position;
  const MoveReport report =
      move_body(params, motion, request, obstacles_of_move(sim, slot, request), sim.scratch.motion);
  motion.position = min(max(motion.position, splat(-edge_of_space)), splat(edge_of_space));
  own.moved += motion.position - start;
  if (before.ground != motion.ground) change_carrier(sim, before, motion, report.jumped);
  if (!sim.model.objects.props.empty())
    push_props(sim, slot, before.velocity, request.wish.value_or(Vec3{}));
  sim.scratch.grid.put(slot, motion.position);
  if (report.jumped)
    sim.emit(FPS_EVENT_JUMP, actor.id, 0, start, unit_z, params.movement.jump_speed);
  if (report.landing_speed) {
    sim.emit(FPS_EVENT_LAND, actor.id, 0, motion.position, motion.ground_normal,
             *report.landing_speed);
  }
}

}  // namespace

Angles turned(Angles view, const Input& input, const BodyParams& body) {
  if (input.use_aim != 0) view = {wrap_degrees(input.aim[0]), input.aim[1]};
  return {wrap_degrees(view.yaw + wrap_degrees(input.turn_left)),
          clamp(view.pitch + input.look_up, body.min_pitch, body.max_pitch)};
}

void move_actors(const Sim& sim) {
  for (const uint32_t slot : sim.scratch.living) {
    Actor& actor = sim.actor(slot);
    const Angles view =
        turned({actor.yaw, actor.pitch}, sim.scratch.turns[slot].input, sim.params(slot).body);
    actor.yaw = view.yaw;
    actor.pitch = view.pitch;
    move_actor(sim, slot);
  }
}

}  // namespace fpssim
