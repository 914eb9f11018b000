#pragma once

#include <span>
#include <utility>
#include <vector>

#include "runtime/math/vec3.hpp"

namespace fpssim {

struct Plane {
  Vec3 point;
  Vec3 normal;  // outward
};

// The faces of the convex hull of a few corners.
std::vector<Plane> hull_planes(std::span<const Vec3> corners);

// The lowest and highest points of the hull above `base`, measured from it. The first is the
// greater if the vertical line misses.
std::pair<float, float> heights_inside(std::span<const Plane> planes, Vec3 base);

}  // namespace fpssim
