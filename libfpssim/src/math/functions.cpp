#include "math/functions.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace fpssim {
namespace {

constexpr float radians_per_degree = 0.017453292519943295F;
constexpr float degrees_per_radian = 57.29577951308232F;

int nearest_whole(float x) { return static_cast<int>(x + std::copysign(0.5F, x)); }

// With no branch, which angles in every direction would mispredict.
float pick(bool condition, float if_so, float otherwise) {
  const uint32_t mask = 0U - static_cast<uint32_t>(condition);
  return std::bit_cast<float>((std::bit_cast<uint32_t>(if_so) & mask) |
                              (std::bit_cast<uint32_t>(otherwise) & ~mask));
}

// For a ratio in [0, 1]. Above tan(22.5) the series runs on the angle's distance from 45.
float atan_degrees(float ratio) {
  const float upper = pick(ratio > 0.41421356F, 1, 0);
  const float t = (ratio - upper) / (ratio * upper + 1);
  const float s = t * t;
  const float tail = 1.0F / 9 - s * (1.0F / 11 - s * (1.0F / 13 - s * (1.0F / 15)));
  const float radians = t - t * s * (1.0F / 3 - s * (1.0F / 5 - s * (1.0F / 7 - s * tail)));
  return 45 * upper + radians * degrees_per_radian;
}

// Taylor series of (1 - exp(-x)) / x for |x| < 0.7.
float mean_decay_series(float x) {
  const float tail = 1.0F / 720 - x * (1.0F / 5040 - x * (1.0F / 40320 - x * (1.0F / 362880)));
  return 1 - x * (1.0F / 2 - x * (1.0F / 6 - x * (1.0F / 24 - x * (1.0F / 120 - x * tail))));
}

}  // namespace

float wrap_far_degrees(float degrees) {
  // Subtracting 360 * 2^n from a number less than twice as large is exact.
  float rest = std::fabs(degrees);
  float turns = 360;
  while (turns <= rest * 0.5F) turns *= 2;
  while (turns >= 360) {
    if (rest >= turns) rest -= turns;
    turns *= 0.5F;
  }
  if (degrees < 0) rest = 0 - rest;
  return rest > 180 ? rest - 360 : rest <= -180 ? rest + 360 : rest;
}

SinCos sin_cos(float degrees) {
  const float angle = wrap_degrees(degrees);
  const int quarter = nearest_whole(angle * (1.0F / 90));
  const float x = (angle - static_cast<float>(quarter) * 90) * radians_per_degree;
  const float s = x * x;
  const float sin =
      x - x * s * (1.0F / 6 - s * (1.0F / 120 - s * (1.0F / 5040 - s * (1.0F / 362880))));
  const float cos = 1 - s * (0.5F - s * (1.0F / 24 - s * (1.0F / 720 - s * (1.0F / 40320))));
  const std::array<float, 4> by_quarter{sin, cos, 0 - sin, 0 - cos};
  return {by_quarter[quarter & 3], by_quarter[(quarter + 1) & 3]};
}

float atan2_degrees(float y, float x) {
  const float run = std::fabs(x);
  const float rise = std::fabs(y);
  const float longer = max(run, rise);
  if (longer == 0) return 0;
  float angle = atan_degrees(min(run, rise) / longer);
  angle = pick(rise <= run, angle, 90 - angle);
  angle = pick(x < 0, 180 - angle, angle);
  return pick(y < 0, pick(angle < 180, 0 - angle, angle), angle);
}

float decay(float x) {
  if (x > 80) return 0;
  // ln 2 in two parts, the first short enough that its multiples are exact.
  const int halvings = nearest_whole(x * 1.442695F);
  const auto count = static_cast<float>(halvings);
  const float rest = (x - count * 0.693359375F) + count * 2.12194440e-4F;
  const auto scale = std::bit_cast<float>(static_cast<uint32_t>(127 - halvings) << 23U);
  return (1 - rest * mean_decay_series(rest)) * scale;
}

float mean_decay(float x) { return x < 0.7F ? mean_decay_series(x) : (1 - decay(x)) / x; }

}  // namespace fpssim
