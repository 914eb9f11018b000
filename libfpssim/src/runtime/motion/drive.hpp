// How input, damping and gravity change a velocity. All is integrated in closed form, so that the
// tick rate does not change speeds, heights or distances. Quake mode is the exception.
#pragma once

#include "runtime/motion/travel.hpp"
#include "runtime/schema/movement.hpp"

namespace fpssim {

// Horizontal vectors whose length is measured along the ground.
Travel drive_on_ground(const MovementParams& movement, Vec3 velocity, const Wish& wish, float dt);
Travel drive_in_air(const MovementParams& movement, Vec3 velocity, const Wish& wish, bool crouched,
                    float gravity, float dt);
// Toward the wished velocity, closing the share `drag` of the gap each second.
Travel drive_against_drag(Vec3 velocity, Vec3 wish, float drag, float dt);
// On ground too steep to stand on.
Travel drive_on_slide(const MovementParams& movement, Vec3 velocity, const Wish& wish, Vec3 normal,
                      float gravity, float dt);

// A horizontal vector tilted onto the ground, and back. Both keep its length and its heading.
FPSSIM_INLINE Vec3 onto_ground(Vec3 flat, Vec3 normal) {
  if (normal.z == 1) return flat;
  const float rise = -dot(horizontal(normal), flat) / normal.z;
  if (rise == 0) return flat;
  return normalized(flat + vertical(rise)) * length(flat);
}

FPSSIM_INLINE Vec3 off_ground(Vec3 tilted) {
  return tilted.z == 0 ? tilted : normalized(horizontal(tilted)) * length(tilted);
}

}  // namespace fpssim
