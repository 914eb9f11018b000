// The place that a convex thing takes up, seen from above.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "runtime/geometry/solid.hpp"

namespace fpssim {

// A part of a segment, in shares of its length.
struct Stretch {
  float begin = 0;
  float end = 1;
};

// An octagon round the thing, with sides at 45 degrees to each other. Lengths are in metres.
class Outline {
 public:
  static constexpr int sides = 8;

  // Both leave `margin` all round. The hull's corners are relative to `position`.
  static Outline of(const Solid& solid, float margin);
  static Outline of(std::span<const Vec3> hull, Vec3 position, float margin);

  // Where two sides meet, if both are moved out by `margin`. Its height is 0.
  Vec3 corner(int index, float margin) const;
  // The part of the segment that is inside.
  std::optional<Stretch> clip(Vec3 from, Vec3 to) const;

  struct Exit {
    Vec3 direction;
    float depth;  // negative outside
  };
  // The shortest way out from a point.
  Exit exit_from(Vec3 point) const;

 private:
  Vec3 normal(int side) const;
  void find_bounds();

  Vec3 origin_;
  SinCos yaw_;
  std::array<float, sides> reach_{};  // from the origin to each side
  Bounds bounds_;
};

}  // namespace fpssim
