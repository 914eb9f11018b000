// What a body's input does on a ladder or in water. Only the velocity differs from a fall: the
// same passes make the move, so the same rules hold.
#pragma once

#include "runtime/motion/move_request.hpp"
#include "runtime/motion/mover.hpp"
#include "runtime/schema/motion_state.hpp"

namespace fpssim {

// m/s: no climb or stroke is faster, nor the leap onto a bank.
float top_stroke_speed(const ActorParams& params, float gravity);

// Whether a ladder that the body touches holds it. One that is thrown upward flies on.
constexpr bool can_hold_on(const MovementParams& movement, const Motion& motion, bool slips) {
  return !slips && motion.velocity.z <= 1.01F * movement.climb_speed;
}

struct Stroke {
  Travel travel;
  Vec3 aim;  // nothing may turn it against this, which depends on the input alone
  bool stays_on_ladder = false;
};

// One sub-step of a body, from where scratch.at_start was found.
struct Strokes {
  const Mover& mover;
  const Motion& motion;
  const MoveRequest& request;
  const Immersion& immersion;
  Vec3 feet;             // from the motion's position
  const Ground* ground;  // that it stands on, or null

  // Nothing if it stays on its ground, or falls.
  std::optional<Stroke> stroke(float dt) const;
  // Of a swimmer that stays on its ground, as `drive_on_ground` gives it.
  Travel along_bottom(float dt) const;
  // The velocity with which it jumps off a ladder.
  Vec3 push_off() const;

 private:
  const MovementParams& movement() const { return mover.params.movement; }
  float height() const { return motion.position.z + feet.z; }
  const Contact* wall_ahead(Vec3 way) const;
  bool descends() const;
  Vec3 climbing_way(bool has_room) const;
  std::optional<Stroke> climb(float top, float dt) const;
  std::optional<float> leap_speed() const;
  std::optional<Stroke> swim(float dt) const;
  Travel drive_in_water(Vec3 velocity, Vec3 wish, float dt) const;
};

}  // namespace fpssim
