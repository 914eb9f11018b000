#pragma once

#include "runtime/math/vec3.hpp"

namespace fpssim {

// An axis-aligned box; empty until something is added.
struct Bounds {
  Vec3 low = splat(unlimited);
  Vec3 high = splat(-unlimited);

  friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

constexpr Bounds merged(const Bounds& a, Vec3 point) {
  return {min(a.low, point), max(a.high, point)};
}
constexpr Bounds merged(const Bounds& a, const Bounds& b) {
  return {min(a.low, b.low), max(a.high, b.high)};
}
constexpr Bounds grown(const Bounds& a, Vec3 margin) { return {a.low - margin, a.high + margin}; }
constexpr Bounds grown(const Bounds& a, float margin) { return grown(a, splat(margin)); }
constexpr Bounds shifted(const Bounds& a, Vec3 by) { return {a.low + by, a.high + by}; }
constexpr Bounds swept(const Bounds& a, Vec3 by) { return merged(a, shifted(a, by)); }
constexpr Bounds segment_bounds(Vec3 a, Vec3 b) { return {min(a, b), max(a, b)}; }
constexpr Vec3 centre(const Bounds& a) { return (a.low + a.high) * 0.5F; }
constexpr Vec3 extent(const Bounds& a) { return a.high - a.low; }

// One test in place of six, each of which would be hard to predict.
constexpr bool overlaps(const Bounds& a, const Bounds& b) {
  const Vec3 apart = max(a.low - b.high, b.low - a.high);
  return max(max(apart.x, apart.y), apart.z) <= 0;
}

constexpr float distance_squared(const Bounds& a, const Bounds& b) {
  return length_squared(max(max(a.low - b.high, b.low - a.high), Vec3{}));
}

constexpr bool contains(const Bounds& a, Vec3 point) { return overlaps(a, {point, point}); }

// The middle of its lowest face.
constexpr Vec3 underside(const Bounds& bounds) {
  return horizontal(centre(bounds)) + vertical(bounds.low.z);
}

}  // namespace fpssim
