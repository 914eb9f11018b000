#pragma once

#include <array>
#include <cstdint>

#include "math/vec3.hpp"

namespace fpssim {

// What the last search of the level found round a body. It spares most moves a search, and wiping
// it changes no result. It holds for one ground normal and one size of body.
struct Clearing {
  Vec3 centre;
  float radius = 0;                  // metres from the centre within which nothing blocks the body
  std::array<uint32_t, 3> floors{};  // ids + 1 of triangles that may bear it there
  uint32_t blocker = 0;              // id + 1 of a triangle that was in its way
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
