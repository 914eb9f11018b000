
#include "runtime/sim/bodies/movement.hpp"

#include "runtime/motion/controller.hpp"
#include "runtime/sim/bodies/actor_moves.hpp"
#include "runtime/sim/bodies/head_riders.hpp"
#include "runtime/sim/bodies/props.hpp"
#include "runtime/sim/bodies/rows.hpp"
#include "runtime/sim/space/media_queries.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/obstacles.hpp"

namespace fpssim {
namespace {

// An actor that flies off for ever stops here, where numbers are still good.
constexpr float edge_of_space = 3 * max_coordinate;

// Runs a change of the actor's place or size among the obstacles, first without those who stand on
// its head. Only if they cannot be lifted out of its way do they block it.
template <class Change>
void under_any_riders(const Sim& sim, uint32_t slot, const Bounds& reach, Change change) {
  const HeadRiders load(sim, slot);
  change(load.other_obstacles(reach));
  if (!load.lift()) change(obstacles_for(sim, slot, reach));
}

void change_stance(const Sim& sim, uint32_t slot, bool crouch) {
  Motion& motion = bodies::motion(sim, slot);
  if (crouch == (motion.crouched != 0)) return;
  const ActorParams& params = sim.params(slot);
  const auto take_stance = [&] {
    motion.crouched = crouch ? 1 : 0;
    motion.open_floor = {};
  };
  if (crouch || !params.body.solid) return take_stance();
  const Bounds standing =
      bounds_of(Capsule{motion.position, params.body.radius, params.body.height});
  under_any_riders(sim, slot, standing, [&](const Obstacles& obstacles) {
    if (has_headroom(params, motion, obstacles, sim.scratch.motion)) take_stance();
  });
}

// Forward, right and up, as far as the mode has them.
Vec3 axes_of(const Input& input, MovementMode mode) {
  const Vec3 axes{clamp(input.forward, -1, 1),
                  mode == MovementMode::thrust ? 0 : clamp(input.right, -1, 1),
                  mode == MovementMode::fly ? clamp(input.up, -1, 1) : 0};
  if (mode != MovementMode::quake) return axes;
  return normalized(axes) * max(std::fabs(axes.x), std::fabs(axes.y));
}

// In Quake III a held jump is a third axis, which takes its share of the wished speed. On the
// ground it is not, once it has made its jump. Crouching slows only a body on the ground.
float quake_pace_of(const Actor& actor, const Input& input, const MovementParams& movement) {
  const bool stands = actor.motion.grounded != 0 && actor.motion.sliding == 0;
  const float pace = input.run != 0 ? movement.run_speed : movement.walk_speed;
  const float most = stands && actor.motion.crouched != 0 ? movement.crouch_speed : pace;
  if (input.jump == 0 || (stands && actor.jump_held != 0)) return most;
  const Vec3 axes{clamp(input.forward, -1, 1), clamp(input.right, -1, 1), 0};
  const float larger = max(max(std::fabs(axes.x), std::fabs(axes.y)), 1e-6F);
  return most * length(axes) / (length(axes + unit_z) * larger);
}

float pace_of(const Actor& actor, const Input& input, const MovementParams& movement) {
  if (movement.mode == MovementMode::thrust) return movement.thrust;
  if (movement.mode == MovementMode::fly) return movement.walk_speed;
  if (movement.mode == MovementMode::quake) return quake_pace_of(actor, input, movement);
  if (actor.motion.crouched != 0) return movement.crouch_speed;
  return input.run != 0 ? movement.run_speed : movement.walk_speed;
}

// Unless `up` or `crouch` says how to rise, `forward` follows the view.
Vec3 stroke_of(const Actor& actor, const Input& input, Vec3 way) {
  const float up = input.up != 0 ? clamp(input.up, -1, 1) : input.crouch != 0 ? -1.0F : 0.0F;
  if (up != 0) return way + vertical(up);
  const SinCos pitch = sin_cos(actor.pitch);
  const Vec3 ahead = forward_axis(sin_cos(actor.yaw));
  const float forward = dot(way, ahead);
  return way + (ahead * (pitch.cos - 1) + vertical(pitch.sin)) * forward;
}

void add_media(const Sim& sim, uint32_t slot, Vec3 way, MoveRequest& request) {
  const Actor& actor = sim.actor(slot);
  const ActorParams& params = sim.params(slot);
  request.media = media_in(sim, params, actor.team, stroke_reach(params, actor.motion, request));
  if (request.media.empty()) return;
  request.stroke = stroke_of(actor, sim.input(slot), way);
  request.floats = sim.input(slot).jump != 0;
}

// Root motion. The body is given the speed that makes the move, and wishes for no other.
void ask_for_displacement(const Input& input, Motion& motion, MoveRequest& request) {
  const auto part = [&](int axis) {
    return clamp(input.displacement[axis] / request.dt, -max_speed, max_speed);
  };
  const Vec3 velocity = shortened_to({part(0), part(1), part(2)}, max_speed);
  request.wish = velocity;
  if (velocity.z != 0) {
    request.jump = false;
    motion.velocity = velocity;
  } else if (motion.grounded == 0) {
    motion.velocity = velocity + vertical(motion.velocity.z);
  } else if (motion.sliding == 0) {
    motion.velocity = onto_ground(velocity, motion.ground_normal);
  }
}

MoveReport move_by_displacement(ActorParams params, Motion& motion, const MoveRequest& request,
                                const Obstacles& obstacles, MotionScratch& scratch) {
  const bool flies =
      request.wish.value_or(Vec3{}).z != 0 || params.movement.mode == MovementMode::fly;
  params.movement.mode = flies ? MovementMode::fly : MovementMode::walk;
  return move_body(params, motion, request, obstacles, scratch);
}

// On a moving thing, a velocity is relative to it. The controller adds it back on walking off.
void change_carrier(const SimView& sim, const Motion& before, Motion& motion, bool jumped) {
  if (jumped) {
    const Vec3 carried = object_velocity(sim, before.ground);
    push_body(motion, horizontal(carried) + vertical(max(carried.z, 0)));
  } else if (before.grounded == 0) {
    push_body(motion, -horizontal(object_velocity(sim, motion.ground)));
  }
}

Obstacles obstacles_of_move(const SimView& sim, uint32_t slot, const MoveRequest& request) {
  const ActorParams& params = sim.params(slot);
  const Motion& motion = sim.actor(slot).motion;
  if (sim.model.objects.props.empty() && sim.objects().platforms.empty() && request.media.empty() &&
      sim.scratch.actor_ticks[slot].free_space - sim.scratch.widest_move >
          rough_reach(params, motion, request))
    return {.level = &sim.geometry().mesh, .slop = sim.geometry().slop};
  return obstacles_for(sim, slot, move_reach(params, motion, request),
                       params.body.solid ? WithActors::yes : WithActors::no);
}

// A runner's feet are heard a few times a second.
bool is_footfall(const Sim& sim, uint32_t slot) {
  const Actor& actor = sim.actor(slot);
  return sim.input(slot).run != 0 && actor.motion.grounded != 0 &&
         length_squared(horizontal(actor.motion.velocity)) >
             square(1.01F * sim.params(slot).movement.walk_speed) &&
         sim.now() % sim.ticks(0.25) == 0;
}

// `way` is at most of unit length, and null if it has no wish.
void move_actor(const Sim& sim, uint32_t slot, const Vec3* way) {
  const Actor& actor = sim.actor(slot);
  Motion& motion = bodies::motion(sim, slot);
  const Input& input = sim.input(slot);
  const ActorParams& params = sim.params(slot);
  change_stance(sim, slot, input.crouch != 0);
  MoveRequest request{
      way != nullptr ? Wish(*way * pace_of(actor, input, params.movement)) : std::nullopt,
      input.jump != 0 && actor.jump_held == 0,
      sim.rules().gravity * params.movement.gravity_multiplier, sim.model.dt,
      actor.slip_ticks != 0};
  if (input.use_displacement != 0) {
    ask_for_displacement(input, motion, request);
  } else if (!sim.objects().media.empty()) {
    add_media(sim, slot, way != nullptr ? *way : Vec3{}, request);
  }
  ActorBody& body = bodies::body(sim, slot);
  if (request.slips) --body.slip_ticks;
  // In quake mode a press waits for the ground.
  if (input.jump == 0 || params.movement.mode != MovementMode::quake)
    body.jump_held = input.jump != 0 ? 1 : 0;
  if (stays_at_rest(motion, request)) return;

  const Motion before = motion;
  const Vec3 start = motion.position;
  MoveReport report;
  const auto move_among = [&](const Obstacles& obstacles) {
    report = input.use_displacement != 0
                 ? move_by_displacement(params, motion, request, obstacles, sim.scratch.motion)
                 : move_body(params, motion, request, obstacles, sim.scratch.motion);
  };
  const Obstacles obstacles = obstacles_of_move(sim, slot, request);
  if (!obstacles.solids.empty() && has_actor_overhead(sim, slot, obstacles)) {
    under_any_riders(sim, slot, move_reach(params, motion, request), move_among);
  } else {
    move_among(obstacles);
  }
  motion.position = min(max(motion.position, splat(-edge_of_space)), splat(edge_of_space));
  note_move(sim, slot, start);
  if (before.ground != motion.ground)
    change_carrier(sim, before, motion, report.jump_speed.has_value());
  if (!sim.model.objects.props.empty())
    push_props(sim, slot, before.velocity, request.wish.value_or(Vec3{}));
  if (sim.has_listeners() && (report.landing_speed || is_footfall(sim, slot)))
    sim.make_noise({actor.id, actor.team, motion.position, params.movement.noise,
                    report.landing_speed ? NoiseKind::landing : NoiseKind::step});
  if (report.let_go) body.slip_ticks = static_cast<uint16_t>(sim.ticks(let_go_slip));
  if (report.jump_speed) {
    body.jump_held = 1;
    sim.emit(FPS_EVENT_JUMP, actor.id, 0, start, unit_z, *report.jump_speed);
  }
  if (report.landing_speed) {
    sim.scratch.actor_ticks[slot].landing_speed = *report.landing_speed;
    sim.emit(FPS_EVENT_LAND, actor.id, 0, motion.position, motion.ground_normal,
             *report.landing_speed);
  }
}

void turn_and_move(const Sim& sim, std::span<const uint32_t> slots) {
  Lanes<Vec3> ways;
  Lanes<float> yaws{};
  uint32_t steered = 0;  // a bit for each that wants to go somewhere
  size_t count = 0;
  for (size_t i = 0; i < slots.size(); ++i) {
    ActorBody& actor = bodies::body(sim, slots[i]);
    const ActorParams& params = sim.params(slots[i]);
    const Input& input = sim.input(slots[i]);
    const Angles view = turned({actor.yaw, actor.pitch}, input, params.body);
    actor.yaw = view.yaw;
    actor.pitch = view.pitch;
    const Vec3 axes = axes_of(input, params.movement.mode);
    if (axes == Vec3{}) continue;
    steered |= 1U << i;
    ways[count] = axes;
    yaws[count++] = view.yaw;
  }
  const Lanes<SinCos> facings = sin_cos(yaws, count);
  for (size_t i = 0; i < count; ++i) {
    const auto [forward, right, up] = ways[i];
    ways[i] = shortened_to(
        forward_axis(facings[i]) * forward + right_axis(facings[i]) * right + vertical(up), 1);
  }
  const Vec3* way = ways.data();
  for (size_t i = 0; i < slots.size(); ++i)
    move_actor(sim, slots[i], (steered >> i & 1U) != 0 ? way++ : nullptr);
}

}  // namespace

Angles turned(Angles view, const Input& input, const BodyParams& body) {
  if (input.use_aim != 0) view = {wrap_degrees(input.aim[0]), input.aim[1]};
  return {wrap_degrees(view.yaw + wrap_degrees(input.turn_left)),
          clamp(view.pitch + input.look_up, body.min_pitch, body.max_pitch)};
}

void move_actors(const Sim& sim) {
  sim.scratch.widest_move = 0;
  const std::span<const uint32_t> living = sim.scratch.living;
  for (size_t first = 0; first < living.size(); first += lane_count)
    turn_and_move(sim, living.subspan(first, std::min(lane_count, living.size() - first)));
}

}  // namespace fpssim
