// What navigation needs to know of an actor.
#pragma once

#include "runtime/schema/actor_params.hpp"
#include "runtime/schema/rules.hpp"

namespace fpssim {

// The body that a navmesh was baked for.
struct NavBody {
  float radius = 0;
  float height = 0;
  float max_step_height = 0;
  float max_slope_angle = 0;
  uint32_t collision_mask = 0;

  friend bool operator==(const NavBody&, const NavBody&) = default;
};

// With no detail mesh, a polygon's height is known only at its corners. The bake keeps each within
// a band of this height, so that one floor is never mistaken for another.
constexpr float height_band(const NavBody& body) { return body.height / 2; }

// How a body moves, as far as links depend on it. With no speed, it takes none.
struct Gait {
  float speed = 0;
  float acceleration = 0;
  float air_acceleration = 0;
  float jump_speed = 0;
  float gravity = 0;

  friend bool operator==(const Gait&, const Gait&) = default;
};

NavBody nav_body(const ActorParams& params);
// Only a solid body that walks takes links.
Gait gait_of(const ActorParams& params, const Rules& rules);

}  // namespace fpssim
