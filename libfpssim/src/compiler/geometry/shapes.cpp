#include "compiler/geometry/shapes.hpp"

#include "compiler/support/error.hpp"
#include "runtime/math/functions.hpp"
#include "runtime/schema/limits.hpp"

namespace fpssim {
namespace {

constexpr int32_t triangles_per_step = 8;

// A corner of a shape's side view, in fractions of its box.
struct ProfilePoint {
  double along = 0;
  double up = 0;
};

// Counter-clockwise from the foot of the high end, from where every other corner is in sight.
using Profile = std::vector<ProfilePoint>;

// Exact at both ends, so that shapes that abut share their corners.
double between(double low, double high, double fraction) {
  return fraction == 1 ? high : low + (high - low) * fraction;
}

WorldPoint turned(const ShapeBox& box, WorldPoint point) {
  if (box.yaw == 0) return point;
  const SinCos yaw = sin_cos(box.yaw);
  const double centre_x = (box.min.x + box.max.x) / 2;
  const double centre_y = (box.min.y + box.max.y) / 2;
  const double x = point.x - centre_x;
  const double y = point.y - centre_y;
  return {centre_x + (x * yaw.cos - y * yaw.sin), centre_y + (x * yaw.sin + y * yaw.cos), point.z};
}

WorldPoint corner_at(const ShapeBox& box, double x, double y, double z) {
  return turned(box, {between(box.min.x, box.max.x, x), between(box.min.y, box.max.y, y),
                      between(box.min.z, box.max.z, z)});
}

// `left` is 0 on the right of someone who climbs the shape, and 1 on their left.
std::vector<WorldPoint> side_of(const ShapeBox& box, Rise rise, const Profile& profile, int left) {
  std::vector<WorldPoint> side;
  for (const auto [along, up] : profile) {
    switch (rise) {
      case Rise::plus_x: side.push_back(corner_at(box, along, left, up)); break;
      case Rise::minus_x: side.push_back(corner_at(box, 1 - along, 1 - left, up)); break;
      case Rise::plus_y: side.push_back(corner_at(box, 1 - left, along, up)); break;
      case Rise::minus_y: side.push_back(corner_at(box, left, 1 - along, up)); break;
    }
  }
  return side;
}

void add_quad(LevelParts& parts, const std::array<WorldPoint, 4>& corners, uint32_t layers) {
  add_triangle(parts, {{corners[0], corners[1], corners[2]}, layers});
  add_triangle(parts, {{corners[0], corners[2], corners[3]}, layers});
}

void add_shell(LevelParts& parts, const ShapeBox& box, Rise rise, const Profile& profile) {
  const std::vector<WorldPoint> right = side_of(box, rise, profile, 0);
  const std::vector<WorldPoint> left = side_of(box, rise, profile, 1);
  for (size_t i = 2; i < profile.size(); ++i) {
    add_triangle(parts, {{right[0], right[i - 1], right[i]}, box.layers});
  }
  if (left == right) return;
  for (size_t i = 2; i < profile.size(); ++i) {
    add_triangle(parts, {{left[0], left[i], left[i - 1]}, box.layers});
  }
  for (size_t i = 0; i < profile.size(); ++i) {
    const size_t next = (i + 1) % profile.size();
    add_quad(parts, {right[i], left[i], left[next], right[next]}, box.layers);
  }
}

bool is_flat(const ShapeBox& box) {
  return box.min.x == box.max.x || box.min.y == box.max.y || box.min.z == box.max.z;
}

void add_hull(LevelParts& parts, const ShapeBox& box, Rise rise, const Profile& profile) {
  if (is_flat(box)) return;
  WorldHull hull{side_of(box, rise, profile, 0), box.layers};
  for (const WorldPoint corner : side_of(box, rise, profile, 1)) hull.corners.push_back(corner);
  parts.hulls.push_back(std::move(hull));
}

// With no height or no length, nothing is left of a slope but a flat box.
bool has_slope(const ShapeBox& box, Rise rise) {
  const bool along_x = rise == Rise::plus_x || rise == Rise::minus_x;
  return box.min.z != box.max.z && (along_x ? box.min.x != box.max.x : box.min.y != box.max.y);
}

Profile rectangle(double from, double to, double top) {
  return {{to, 0}, {to, top}, {from, top}, {from, 0}};
}

}  // namespace

size_t least_triangles(const ShapeBox& box, int32_t steps) {
  return is_flat(box) ? 1 : triangles_per_step * static_cast<size_t>(steps) + 4;
}

void add_box(LevelParts& parts, const ShapeBox& box) {
  if (box.min.z == box.max.z) {
    return add_quad(parts,
                    {corner_at(box, 0, 0, 0), corner_at(box, 1, 0, 0), corner_at(box, 1, 1, 0),
                     corner_at(box, 0, 1, 0)},
                    box.layers);
  }
  const Rise rise = box.min.x == box.max.x ? Rise::plus_y : Rise::plus_x;
  add_shell(parts, box, rise, rectangle(0, 1, 1));
  add_hull(parts, box, rise, rectangle(0, 1, 1));
}

void add_ramp(LevelParts& parts, const ShapeBox& box, Rise rise) {
  if (!has_slope(box, rise)) return add_box(parts, box);
  const Profile wedge{{1, 0}, {1, 1}, {0, 0}};
  add_shell(parts, box, rise, wedge);
  add_hull(parts, box, rise, wedge);
}

void add_stairs(LevelParts& parts, const ShapeBox& box, Rise rise, int32_t steps) {
  constexpr int32_t max_steps = max_triangles / triangles_per_step;
  if (steps < 1 || steps > max_steps) {
    throw Error("stairs have 1 to " + std::to_string(max_steps) + " steps");
  }
  if (!has_slope(box, rise)) return add_box(parts, box);
  Profile profile{{1, 0}};
  for (int32_t step = steps; step > 0; --step) {
    const double front = (step - 1.0) / steps;
    const double top = static_cast<double>(step) / steps;
    profile.push_back({top, top});
    profile.push_back({front, top});
    add_hull(parts, box, rise, rectangle(front, top, top));
  }
  profile.push_back({0, 0});
  add_shell(parts, box, rise, profile);
}

}  // namespace fpssim
