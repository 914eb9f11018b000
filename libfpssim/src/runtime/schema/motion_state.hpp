#pragma once

#include <array>
#include <cstdint>

#include "runtime/math/vec3.hpp"
#include "runtime/schema/field_list.hpp"

namespace fpssim {

// What the last search of the level found round a body. It spares most moves a search, and wiping
// it changes no result. It holds for one ground normal and one size of body.
struct OpenFloorCache {
  Vec3 centre;
  float radius = 0;                  // metres from the centre within which nothing blocks the body
  std::array<uint32_t, 3> floors{};  // ids + 1 of triangles that may bear it there
  uint32_t blocker = 0;              // id + 1 of a triangle that was in its way
};

// What the character controller carries from one tick to the next.
struct Motion {
  // clang-format off
  FPSSIM_FIELDS(Motion,
      (Vec3, position),                       // of the feet, in m from the level's origin
      (Vec3, velocity),                       // m/s, relative to what it stands on
      (Vec3, ground_normal),                  // of unit length; zero in the air
      (float, peak),                          // m: the highest that the feet have been since it left the ground
      (uint32_t, ground),                     // the id of the prop or platform that it stands on, or 0
      (OpenFloorCache, open_floor, derived),  // a cache
      (uint8_t, grounded),                    // 0 or 1, like the rest
      (uint8_t, sliding),                     // down a slope that is too steep to stand on
      (uint8_t, crouched),                    // its body is the crouched one
      (uint8_t, resting))                     // still, on ground that cannot move: there is nothing to work out
  // clang-format on
};

}  // namespace fpssim
