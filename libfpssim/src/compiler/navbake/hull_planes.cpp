#include "compiler/navbake/hull_planes.hpp"

#include <algorithm>

#include "runtime/geometry/triangle.hpp"

namespace fpssim {
namespace {

void add_if_face(std::vector<Plane>& planes, const Plane& plane, std::span<const Vec3> corners) {
  // Rounding leaves the corners of one face this far out of a plane.
  constexpr float tolerance = 2e-3F;
  const auto is_behind = [&](Vec3 p) { return dot(p - plane.point, plane.normal) <= tolerance; };
  const auto is_same = [&](const Plane& other) { return other.normal == plane.normal; };
  if (std::ranges::all_of(corners, is_behind) && std::ranges::none_of(planes, is_same)) {
    planes.push_back(plane);
  }
}

}  // namespace

std::vector<Plane> hull_planes(std::span<const Vec3> corners) {
  std::vector<Plane> planes;
  for (size_t a = 0; a < corners.size(); ++a) {
    for (size_t b = 0; b < a; ++b) {
      for (size_t c = 0; c < b; ++c) {
        const std::optional<Triangle> triangle = make_triangle(corners[a], corners[b], corners[c]);
        if (!triangle) continue;
        add_if_face(planes, {corners[a], triangle->normal}, corners);
        add_if_face(planes, {corners[a], -triangle->normal}, corners);
      }
    }
  }
  return planes;
}

std::pair<float, float> heights_inside(std::span<const Plane> planes, Vec3 base) {
  float low = -unlimited;
  float high = unlimited;
  for (const Plane& plane : planes) {
    const float room = dot(plane.point - base, plane.normal);
    if (plane.normal.z > 0) {
      high = min(high, room / plane.normal.z);
    } else if (plane.normal.z < 0) {
      low = max(low, room / plane.normal.z);
    } else if (room < 0) {
      return {unlimited, -unlimited};
    }
  }
  return {low, high};
}

}  // namespace fpssim
