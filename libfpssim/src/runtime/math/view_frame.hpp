#pragma once

#include "runtime/math/functions.hpp"

namespace fpssim {

// The axes of a view.
struct ViewFrame {
  Vec3 forward;
  Vec3 right;
  Vec3 up;

  Vec3 turned(Vec3 v) const { return forward * v.x + right * v.y + up * v.z; }
};

inline ViewFrame view_frame(float yaw_degrees, float pitch_degrees) {
  const SinCos yaw = sin_cos(yaw_degrees);
  const SinCos tilt = sin_cos(pitch_degrees);
  return {forward_axis(yaw) * tilt.cos + vertical(tilt.sin), right_axis(yaw),
          vertical(tilt.cos) - forward_axis(yaw) * tilt.sin};
}

}  // namespace fpssim
