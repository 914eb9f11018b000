// Steering a body along a link. The bake tries each link with the same pilot that brains use.
#pragma once

#include "runtime/navigation/link.hpp"
#include "runtime/navigation/nav_body.hpp"
#include "runtime/schema/motion_state.hpp"

namespace fpssim {

// How long something that rises at this speed takes to come down to `rise` above where it is, or
// to its peak if that is lower.
float flight_time(float upward_speed, float rise, float gravity);

struct LinkPilot {
  const Link& link;
  const NavBody& body;
  const Gait& gait;
  const Motion& motion;
  float dt;

  // Whether the run-up has done its work: the body has jumped, dropped or been launched, or has
  // climbed or swum as far as `via`.
  bool has_left() const;
  // `elapsed` is the time since then.
  bool has_arrived(LinkStage stage, float elapsed) const;
  bool has_fallen_short(LinkStage stage, float elapsed) const;

  // A velocity; zero for no input. On a ladder or a swim, its share of the gait's speed is that
  // of the stroke, and it always has a vertical part.
  Vec3 wish(LinkStage stage, float elapsed) const;
  bool jumps(LinkStage stage) const;
  // The velocity that brings it to rest at a point.
  Vec3 wish_to_stop_at(Vec3 point) const;

 private:
  Vec3 wish_in_flight() const;
  Vec3 wish_in_medium(LinkStage stage) const;
};

}  // namespace fpssim
