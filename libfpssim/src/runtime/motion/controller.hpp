// The character controller: one tick of one body.
#pragma once

#include "runtime/motion/move_request.hpp"
#include "runtime/motion/mover.hpp"
#include "runtime/schema/motion_state.hpp"

namespace fpssim {

// The seconds for which a body slips after it jumps off a ladder, or a teleporter throws it out.
inline constexpr float let_go_slip = 0.3F;
inline constexpr float exit_slip = 0.16F;

struct MoveReport {
  std::optional<float> jump_speed;     // m/s
  std::optional<float> landing_speed;  // m/s
  bool let_go = false;                 // the jump was off a ladder
};

// Everything that the body could touch in this move.
Bounds move_reach(const ActorParams& params, const Motion& motion, const MoveRequest& request);

// The same if it may climb or swim, which is where to look for the request's media.
Bounds stroke_reach(const ActorParams& params, const Motion& motion, const MoveRequest& request);

// Quicker to work out, and no less than how far `move_reach` extends sideways on dry land.
inline float rough_reach(const ActorParams& params, const Motion& motion,
                         const MoveRequest& request) {
  const auto size = [](Vec3 v) { return std::fabs(v.x) + std::fabs(v.y) + std::fabs(v.z); };
  const MovementParams& movement = params.movement;
  const float speed = size(motion.velocity) + 2 * size(request.wish.value_or(Vec3{})) +
                      movement.jump_speed + 2 * request.gravity * request.dt +
                      2 * max(movement.min_slide_speed, movement.max_slide_speed);
  return speed * request.dt + 0.02F;
}

constexpr bool stays_at_rest(const Motion& motion, const MoveRequest& request) {
  return motion.resting != 0 && !request.wish && !request.jump && request.stroke.z <= 0 &&
         !request.floats;
}

MoveReport move_body(const ActorParams& params, Motion& motion, const MoveRequest& request,
                     const Obstacles& obstacles, MotionScratch& scratch);

// Whether a crouched body could stand up where it is.
bool has_headroom(const ActorParams& params, const Motion& motion, const Obstacles& obstacles,
                  MotionScratch& scratch);

// Eases a newly placed body out of what it is inside, by at most `limit`, and stands it on any
// ground within `drop`. If there is no room, it returns false and changes nothing.
bool settle_body(const ActorParams& params, Motion& motion, float limit, float drop,
                 const Obstacles& obstacles, MotionScratch& scratch);

inline void leave_ground(Motion& motion) {
  motion.grounded = 0;
  motion.sliding = 0;
  motion.ground = 0;
  motion.ground_normal = {};
}

// Adds to a velocity. An upward part lifts the body off the ground.
void push_body(Motion& motion, Vec3 change);

}  // namespace fpssim
