#include "runtime/geometry/hull.hpp"

#include <ccd/ccd.h>

#include <array>

namespace fpssim {
namespace {

// Shapes are often placed exactly touching, where rounding would decide the answer. No designer
// leaves a gap of this size.
constexpr double odd_margin = 0.000337;

// libccd compares products of up to six lengths with a fixed epsilon, and so takes a simplex of a
// few thousandths of a unit for a point.
constexpr double units_per_metre = 65536;

WorldPoint farthest_point(const Convex& shape, double margin, double x, double y, double z) {
  const Solid& solid = shape.solid;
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
  return {double{corner.x} + solid.centre.x + ahead * cos - left * sin + x * side,
          double{corner.y} + solid.centre.y + ahead * sin + left * cos + y * side,
          double{corner.z} + solid.centre.z + (z < 0 ? -solid.half.z : solid.half.z) + z * round};
}

// All points of one shape less all of the other. It holds the origin if they overlap.
struct Difference {
  const Convex& a;
  const Convex& b;
  ccd_vec3_t first_direction;
  mutable bool is_separated = false;  // a direction was tried along which they are apart
};

void support_difference(const void* object, const ccd_vec3_t* direction, ccd_vec3_t* out) {
  const auto& difference = *static_cast<const Difference*>(object);
  const auto [x, y, z] = direction->v;
  const WorldPoint a = farthest_point(difference.a, odd_margin, x, y, z);
  const WorldPoint b = farthest_point(difference.b, 0, -x, -y, -z);
  *out = {{(a.x - b.x) * units_per_metre, (a.y - b.y) * units_per_metre,
           (a.z - b.z) * units_per_metre}};
  difference.is_separated |= out->v[0] * x + out->v[1] * y + out->v[2] * z < 0;
}

void support_origin(const void* /*object*/, const ccd_vec3_t* /*direction*/, ccd_vec3_t* out) {
  *out = {};
}

void start_search(const void* object, const void* /*origin*/, ccd_vec3_t* out) {
  *out = static_cast<const Difference*>(object)->first_direction;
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
  settings.first_dir = start_search;
  settings.support1 = support_difference;
  settings.support2 = support_origin;
  settings.max_iterations = 200;
  // libccd also says no when its search breaks down, so a no counts only with its proof.
  constexpr std::array<ccd_vec3_t, 3> starts{{{{1, 0, 0}}, {{-3, 7, 2}}, {{2, -5, -11}}}};
  for (const ccd_vec3_t& start : starts) {
    const Difference difference{a, b, start};
    if (ccdGJKIntersect(&difference, nullptr, &settings) != 0) return true;
    if (difference.is_separated) return false;
  }
  return true;
}

}  // namespace fpssim
