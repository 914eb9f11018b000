
#include "runtime/navigation/outline.hpp"

#include <algorithm>

namespace fpssim {
namespace {

constexpr float diagonal = 0.70710678F;
constexpr std::array<Vec3, Outline::sides> side_normals{
    Vec3{1, 0},  Vec3{diagonal, diagonal},   Vec3{0, 1},  Vec3{-diagonal, diagonal},
    Vec3{-1, 0}, Vec3{-diagonal, -diagonal}, Vec3{0, -1}, Vec3{diagonal, -diagonal}};

// Of the directions from its first corner to another, the one that gives the smallest box.
SinCos tightest_yaw(std::span<const Vec3> hull) {
  const auto area_at = [&](SinCos yaw) {
    Bounds box;
    for (const Vec3 corner : hull) box = merged(box, unrotated(corner, yaw));
    return extent(box).x * extent(box).y;
  };
  SinCos best;
  float least = area_at(best);
  constexpr size_t most_tries = 16;
  for (const Vec3 corner : hull.first(std::min(hull.size(), most_tries))) {
    const Vec3 way = normalized(horizontal(corner - hull[0]), {1, 0, 0});
    const float area = area_at({way.y, way.x});
    if (area >= least) continue;
    least = area;
    best = {way.y, way.x};
  }
  return best;
}

}  // namespace

Outline Outline::of(const Solid& solid, float margin) {
  Outline outline;
  outline.origin_ = horizontal(solid.centre);
  outline.yaw_ = solid.yaw;
  for (int side = 0; side < sides; ++side) {
    const Vec3 out = side_normals.at(side);
    outline.reach_.at(side) = std::fabs(out.x) * solid.half.x + std::fabs(out.y) * solid.half.y +
                              solid.side_radius + solid.round_radius + margin;
  }
  outline.find_bounds();
  return outline;
}

Outline Outline::of(std::span<const Vec3> hull, Vec3 position, float margin) {
  Outline outline;
  outline.origin_ = horizontal(position);
  outline.yaw_ = tightest_yaw(hull);
  for (int side = 0; side < sides; ++side) {
    const Vec3 out = outline.normal(side);
    float reach = -unlimited;
    for (const Vec3 corner : hull) reach = max(reach, dot(corner, out));
    outline.reach_.at(side) = reach + margin;
  }
  outline.find_bounds();
  return outline;
}

Vec3 Outline::normal(int side) const { return rotated(side_normals.at(side), yaw_); }

void Outline::find_bounds() {
  for (int i = 0; i < sides; ++i) bounds_ = merged(bounds_, corner(i, 0));
  bounds_ = grown(bounds_, vertical(unlimited));
}

Vec3 Outline::corner(int index, float margin) const {
  const float own = reach_.at(index) + margin;
  const float next = reach_.at((index + 1) % sides) + margin;
  return origin_ + normal(index) * own + normal((index + 2) % sides) * (next / diagonal - own);
}

std::optional<Stretch> Outline::clip(Vec3 from, Vec3 to) const {
  if (!overlaps(bounds_, segment_bounds(from, to))) return std::nullopt;
  const Vec3 start = unrotated(from - origin_, yaw_);
  const Vec3 move = unrotated(to - from, yaw_);
  Stretch inside;
  for (int side = 0; side < sides; ++side) {
    const float room = reach_[side] - dot(start, side_normals[side]);
    const float outward = dot(move, side_normals[side]);
    if (room < 0 && outward > room) return std::nullopt;
    if (room < 0) inside.begin = max(inside.begin, room / outward);
    if (room >= 0 && outward > room) inside.end = min(inside.end, room / outward);
  }
  return inside.begin <= inside.end ? std::optional(inside) : std::nullopt;
}

Outline::Exit Outline::exit_from(Vec3 point) const {
  Exit best{{}, unlimited};
  for (int side = 0; side < sides; ++side) {
    const float depth = reach_.at(side) - dot(point - origin_, normal(side));
    if (depth < best.depth) best = {normal(side), depth};
  }
  return best;
}

}  // namespace fpssim
