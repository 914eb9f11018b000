#include "geometry/hull.hpp"

#include <ccd/ccd.h>

namespace fpssim {
namespace {

// Shapes are often placed exactly touching, where rounding would decide the answer. No designer
// leaves a gap of this size.
constexpr double odd_margin = 0.000337;

struct Grown {
  const Convex& shape;
  double margin;
};

void support(const void* object, const ccd_vec3_t* direction, ccd_vec3_t* out) {
  const auto& [shape, margin] = *static_cast<const Grown*>(object);
  const Solid& solid = shape.solid;
  const double x = direction->v[0];
  const double y = direction->v[1];
  const double z = direction->v[2];

  Vec3 corner;
  double farthest = -1e300;
  for (const Vec3& candidate : shape.corners) {
    const double along = x * candidate.x + y * candidate.y + z * candidate.z;
    if (along > farthest) {
      farthest = along;
      corner = candidate;
    }
  }
  const double cos = solid.yaw.cos;
  const double sin = solid.yaw.sin;
  const double ahead = x * cos + y * sin < 0 ? -solid.half.x : solid.half.x;
  const double left = y * cos - x * sin < 0 ? -solid.half.y : solid.half.y;
  const double flat_length = std::sqrt(x * x + y * y);
  const double whole_length = std::sqrt(x * x + y * y + z * z);
  const double round = whole_length > 0 ? (solid.round_radius + margin) / whole_length : 0;
  const double side = round + (flat_length > 0 ? solid.side_radius / flat_length : 0);
  out->v[0] = double{corner.x} + solid.centre.x + ahead * cos - left * sin + x * side;
  out->v[1] = double{corner.y} + solid.centre.y + ahead * sin + left * cos + y * side;
  out->v[2] =
      double{corner.z} + solid.centre.z + (z < 0 ? -solid.half.z : solid.half.z) + z * round;
}

}  // namespace

Bounds bounds_of(const Convex& shape) {
  const Bounds solid = bounds_of(shape.solid);
  if (shape.corners.empty()) return solid;
  Bounds corners;
  for (const Vec3& corner : shape.corners) corners = merged(corners, corner);
  return {corners.low + solid.low, corners.high + solid.high};
}

bool overlaps(const Convex& a, const Convex& b) {
  ccd_t settings;
  CCD_INIT(&settings);
  settings.support1 = support;
  settings.support2 = support;
  settings.max_iterations = 200;
  const Grown first{a, odd_margin};
  const Grown second{b, 0};
  return ccdGJKIntersect(&first, &second, &settings) != 0;
}

}  // namespace fpssim
