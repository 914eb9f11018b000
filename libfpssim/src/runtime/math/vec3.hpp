// Vectors whose sums are spelled out, so that every compiler adds in the same order.
#pragma once

#include <cmath>

// For a small function that takes or returns a Vec3. GCC passes one through memory, which stalls
// the processor for longer than such a function takes.
#define FPSSIM_INLINE [[gnu::always_inline]] inline

namespace fpssim {

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  constexpr float operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  friend constexpr bool operator==(Vec3, Vec3) = default;
};

inline constexpr Vec3 unit_z{0, 0, 1};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
constexpr Vec3 operator/(Vec3 a, float s) { return {a.x / s, a.y / s, a.z / s}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }

constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr float length_squared(Vec3 a) { return dot(a, a); }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline float distance(Vec3 a, Vec3 b) { return length(a - b); }

constexpr Vec3 horizontal(Vec3 a) { return {a.x, a.y, 0}; }
constexpr Vec3 vertical(float z) { return {0, 0, z}; }
constexpr Vec3 splat(float value) { return {value, value, value}; }

// A vector too short to have a direction gives `fallback`.
FPSSIM_INLINE Vec3 normalized(Vec3 a, Vec3 fallback = {}) {
  const float size = length(a);
  return size > 1e-15F ? a / size : fallback;
}

// By compare and select, which treats signed zeros alike on every target.
constexpr float min(float a, float b) { return b < a ? b : a; }
constexpr float max(float a, float b) { return a < b ? b : a; }
constexpr float clamp(float value, float low, float high) { return min(max(value, low), high); }
constexpr float square(float value) { return value * value; }
constexpr Vec3 min(Vec3 a, Vec3 b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
constexpr Vec3 max(Vec3 a, Vec3 b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }

FPSSIM_INLINE Vec3 shortened_to(Vec3 a, float limit) {
  if (length_squared(a) <= 0.999F * limit * limit) return a;
  // Many are within rounding of the limit, where a second branch would be mispredicted.
  return a * (limit / max(length(a), limit));
}

// Stands for "no limit". Unlike infinity it can be squared and multiplied by zero.
inline constexpr float unlimited = 1e9F;

// A position in world metres. The tick works in Vec3, relative to the level's origin.
struct WorldPoint {
  double x = 0;
  double y = 0;
  double z = 0;

  friend constexpr bool operator==(WorldPoint, WorldPoint) = default;
};

constexpr Vec3 to_local(WorldPoint point, WorldPoint origin) {
  return {static_cast<float>(point.x - origin.x), static_cast<float>(point.y - origin.y),
          static_cast<float>(point.z - origin.z)};
}

constexpr WorldPoint to_world(Vec3 local, WorldPoint origin) {
  return {origin.x + local.x, origin.y + local.y, origin.z + local.z};
}

}  // namespace fpssim
