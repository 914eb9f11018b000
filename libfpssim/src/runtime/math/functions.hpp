// Trigonometry and the exponential from + - * / alone: libm's results differ between platforms.
// Angles are in degrees, which makes right angles exact. All are good to about 1e-6.
#pragma once

#include <array>

#include "runtime/math/vec3.hpp"

namespace fpssim {

struct SinCos {
  float sin = 0;
  float cos = 1;
};

struct Angles {
  float yaw = 0;
  float pitch = 0;
};

SinCos sin_cos(float degrees);
// In (-180, 180], and 0 at the origin.
float atan2_degrees(float y, float x);
// The same angle in (-180, 180].
float wrap_far_degrees(float degrees);
inline float wrap_degrees(float degrees) {
  return std::fabs(degrees) < 180 ? degrees : wrap_far_degrees(degrees);
}
// exp(-x) for x >= 0.
float decay(float x);
// (1 - exp(-x)) / x: the mean of exp(-t) over [0, x], without the cancellation near zero.
float mean_decay(float x);

// These are long chains of dependent steps, so several cost little more than one.
inline constexpr size_t lane_count = 8;
template <class T>
using Lanes = std::array<T, lane_count>;

Lanes<SinCos> sin_cos(const Lanes<float>& degrees, size_t count);
Lanes<Angles> angles_of(const Lanes<Vec3>& directions, size_t count);

constexpr Vec3 forward_axis(SinCos yaw) { return {yaw.cos, yaw.sin, 0}; }
constexpr Vec3 right_axis(SinCos yaw) { return {yaw.sin, -yaw.cos, 0}; }

constexpr Vec3 rotated(Vec3 v, SinCos yaw) {
  return {v.x * yaw.cos - v.y * yaw.sin, v.x * yaw.sin + v.y * yaw.cos, v.z};
}
constexpr Vec3 unrotated(Vec3 v, SinCos yaw) { return rotated(v, {-yaw.sin, yaw.cos}); }

inline Vec3 view_direction(float yaw, float pitch) {
  const SinCos tilt = sin_cos(pitch);
  return forward_axis(sin_cos(yaw)) * tilt.cos + vertical(tilt.sin);
}
inline float yaw_of(Vec3 direction) { return atan2_degrees(direction.y, direction.x); }
inline float pitch_of(Vec3 direction) {
  return atan2_degrees(direction.z, length(horizontal(direction)));
}

}  // namespace fpssim
