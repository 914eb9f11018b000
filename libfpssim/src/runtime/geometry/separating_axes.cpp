#include "runtime/geometry/separating_axes.hpp"

#include <array>

namespace fpssim {
namespace {

float farthest_along(const Triangle& t, Vec3 n) {
  return max(max(dot(n, t.a), dot(n, t.b)), dot(n, t.c));
}

template <class Obstacle>
class AxisChoice {
 public:
  // `face` is the axis along which the obstacle may be flush with its neighbours.
  AxisChoice(const Solid& mover, const Obstacle& obstacle, Vec3 move, float tolerance, Vec3 face)
      : mover_(mover), obstacle_(obstacle), move_(move), tolerance_(tolerance) {
    consider(face);
    face_ = widest_;
  }

  void consider(Vec3 direction) {
    if (length_squared(direction) < 1e-12F) return;
    const Vec3 axis = normalized(direction);
    for (const Vec3 normal : {axis, Vec3{} - axis}) {
      const SeparatingPlane plane{
          normal, -farthest_along(mover_, -normal) - farthest_along(obstacle_, normal)};
      if (plane.gap > widest_.gap + 1e-6F) widest_ = plane;
      // One that the move runs along is better than one that it only just fails to reach.
      const float closing = -dot(normal, move_);
      const float room = max(plane.gap, 0) + (closing <= 1e-7F ? length(move_) : -closing);
      if (plane.gap < -tolerance_ || room <= most_room_ + 1e-6F) continue;
      roomiest_ = plane;
      most_room_ = room;
    }
  }

  std::optional<SeparatingPlane> result() const {
    if (widest_.gap > length(move_) + tolerance_) return std::nullopt;
    // If every plane is in the way, a flush face wins, so that pressing on a seam does not catch.
    if (most_room_ < -1e-6F && std::fabs(face_.gap) <= tolerance_) return face_;
    return most_room_ > -unlimited ? roomiest_ : widest_;
  }

 private:
  const Solid& mover_;
  const Obstacle& obstacle_;
  Vec3 move_;
  float tolerance_;
  SeparatingPlane face_;
  SeparatingPlane widest_{{}, -unlimited};
  SeparatingPlane roomiest_;
  float most_room_ = -unlimited;
};

bool is_box(const Solid& solid) { return solid.side_radius == 0 && solid.round_radius == 0; }

Capsule as_capsule(const Solid& s) {
  const float half = s.half.z + s.round_radius;
  return {s.centre - vertical(half), s.round_radius, 2 * half};
}

Vec3 point_on_edge(Vec3 start, Vec3 edge, float part, float whole) {
  return start + edge * (std::fabs(whole) > 1e-12F ? clamp(part / whole, 0, 1) : 0);
}

// An edge meets a cylinder on its side, or on one of its rims.
void consider_cylinder(AxisChoice<Triangle>& choice, const Solid& cylinder, Vec3 start, Vec3 edge) {
  const Vec3 from = cylinder.centre - start;
  const Vec3 flat = horizontal(edge);
  choice.consider(
      horizontal(cylinder.centre - point_on_edge(start, edge, dot(from, flat), dot(flat, flat))));
  for (const float rim : {-cylinder.half.z, cylinder.half.z}) {
    const Vec3 radial =
        horizontal(cylinder.centre - point_on_edge(start, edge, from.z + rim, edge.z));
    choice.consider(cross(edge, cross(unit_z, radial)));
  }
}

// From the nearest point of one outline to the other's centre, seen from above.
Vec3 outline_to_centre(const Solid& outline, const Solid& other) {
  const Vec3 local = unrotated(other.centre - outline.centre, outline.yaw);
  return rotated(horizontal(local - min(max(local, -outline.half), outline.half)), outline.yaw);
}

}  // namespace

std::optional<SeparatingPlane> separating_plane(const Solid& mover, const Triangle& obstacle,
                                                Vec3 move, float tolerance) {
  AxisChoice choice(mover, obstacle, move, tolerance, obstacle.normal);
  if (mover.round_radius > 0) choice.consider(separation(as_capsule(mover), obstacle).normal);
  const std::array axes{unit_z, forward_axis(mover.yaw), right_axis(mover.yaw)};
  const std::array corners{obstacle.a, obstacle.b, obstacle.c};
  for (size_t i = 0; i < 3; ++i) {
    const Vec3 edge = corners.at((i + 1) % 3) - corners[i];
    // The plane in which the move just clears this edge.
    choice.consider(cross(edge, move));
    if (mover.round_radius > 0) continue;
    choice.consider(axes[i]);
    for (const Vec3 axis : axes) choice.consider(cross(edge, axis));
    if (!is_box(mover)) consider_cylinder(choice, mover, corners[i], edge);
  }
  return choice.result();
}

std::optional<SeparatingPlane> separating_plane(const Solid& mover, const Solid& obstacle,
                                                Vec3 move, float tolerance) {
  const bool is_round = obstacle.round_radius > 0;
  const Vec3 closest = is_round                 ? separation(as_capsule(obstacle), mover).normal
                       : mover.round_radius > 0 ? separation(as_capsule(mover), obstacle).normal
                                                : unit_z;
  AxisChoice choice(mover, obstacle, move, tolerance, closest);
  for (const Solid* solid : {&mover, &obstacle}) {
    if (is_box(*solid)) {
      choice.consider(forward_axis(solid->yaw));
      choice.consider(right_axis(solid->yaw));
    } else {
      choice.consider(outline_to_centre(solid == &mover ? obstacle : mover, *solid));
    }
  }
  return choice.result();
}

}  // namespace fpssim
