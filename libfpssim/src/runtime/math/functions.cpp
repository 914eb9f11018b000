#include "runtime/math/functions.hpp"

#include <bit>
#include <cstdint>

#include "runtime/math/quad.hpp"

namespace fpssim {
namespace {

constexpr float radians_per_degree = 0.017453292519943295F;
constexpr float degrees_per_radian = 57.29577951308232F;

int nearest_whole(float x) { return static_cast<int>(x + std::copysign(0.5F, x)); }

// For a ratio in [0, 1]. Above tan(22.5) the series runs on the angle's distance from 45.
Quad atan_degrees(Quad ratio) {
  const Quad upper = ratio > 0.41421356F ? quad(1) : Quad{};
  const Quad t = (ratio - upper) / (ratio * upper + 1);
  const Quad s = t * t;
  const Quad tail = 1.0F / 9 - s * (1.0F / 11 - s * (1.0F / 13 - s * (1.0F / 15)));
  const Quad radians = t - t * s * (1.0F / 3 - s * (1.0F / 5 - s * (1.0F / 7 - s * tail)));
  return 45 * upper + radians * degrees_per_radian;
}

[[gnu::always_inline]] inline Quad atan2_quad(Quad y, Quad x) {
  const Quad run = magnitude(x);
  const Quad rise = magnitude(y);
  const Quad longer = max(run, rise);
  Quad angle = atan_degrees(min(run, rise) / (longer == 0 ? quad(1) : longer));
  angle = rise <= run ? angle : 90 - angle;
  angle = x < 0 ? 180 - angle : angle;
  return ((y < 0) & (angle < 180)) ? 0 - angle : angle;
}

struct QuadSinCos {
  Quad sin;
  Quad cos;
};

// For angles within a half turn.
[[gnu::always_inline]] inline QuadSinCos sin_cos_quad(Quad angle) {
  const Quad half = angle < 0 ? quad(-0.5F) : quad(0.5F);
  const auto quarter = __builtin_convertvector(angle * (1.0F / 90) + half, WholeQuad);
  const Quad x = (angle - __builtin_convertvector(quarter, Quad) * 90) * radians_per_degree;
  const Quad s = x * x;
  const Quad sin =
      x - x * s * (1.0F / 6 - s * (1.0F / 120 - s * (1.0F / 5040 - s * (1.0F / 362880))));
  const Quad cos = 1 - s * (0.5F - s * (1.0F / 24 - s * (1.0F / 720 - s * (1.0F / 40320))));
  const auto sine_in = [&](WholeQuad turns) {
    const Quad size = (turns & 1) == 0 ? sin : cos;
    return (turns & 2) == 0 ? size : 0 - size;
  };
  return {sine_in(quarter), sine_in(quarter + 1)};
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
  const QuadSinCos result = sin_cos_quad(Quad{wrap_degrees(degrees)});
  return {result.sin[0], result.cos[0]};
}

Lanes<SinCos> sin_cos(const Lanes<float>& degrees, size_t count) {
  Lanes<SinCos> results;
  for (size_t i = 0; i < count; i += 4) {
    const auto at = [&](size_t lane) { return wrap_degrees(degrees[i + lane]); };
    const QuadSinCos result = sin_cos_quad(Quad{at(0), at(1), at(2), at(3)});
    for (size_t lane = 0; lane < 4; ++lane)
      results[i + lane] = {result.sin[lane], result.cos[lane]};
  }
  return results;
}

float atan2_degrees(float y, float x) { return atan2_quad(Quad{y}, Quad{x})[0]; }

Lanes<Angles> angles_of(const Lanes<Vec3>& directions, size_t count) {
  Lanes<Angles> results;
  for (size_t i = 0; i < count; i += 2) {
    const Vec3& a = directions[i];
    const Vec3& b = directions[i + 1];
    const Quad angles = atan2_quad(Quad{a.y, a.z, b.y, b.z},
                                   Quad{a.x, length(horizontal(a)), b.x, length(horizontal(b))});
    results[i] = {angles[0], angles[1]};
    results[i + 1] = {angles[2], angles[3]};
  }
  return results;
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
