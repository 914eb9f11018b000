#pragma once

#include <cstdint>

#include "math/vec3.hpp"

namespace fpssim {

// Open floor that a body was last found to be on. It spares most moves any search of the level.
struct Clearing {
  Vec3 centre;
  float radius = 0;       // within this, the feet can go anywhere along the triangle's plane
  uint32_t triangle = 0;  // its id + 1; with none, there was no open floor within the radius
};

// What the character controller carries from one tick to the next.
struct Motion {
  Vec3 position;
  Vec3 velocity;
  Vec3 ground_normal;
  float peak = 0;       // the highest that the feet have been since it left the ground
  uint32_t ground = 0;  // the prop or platform that it stands on
  Clearing clearing;
  uint8_t grounded = 0;
  uint8_t sliding = 0;
  uint8_t crouched = 0;
  uint8_t resting = 0;  // still, on ground that cannot move: there is nothing to work out
};

}  // namespace fpssim
