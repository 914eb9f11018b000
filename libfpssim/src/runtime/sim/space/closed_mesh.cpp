#include "runtime/sim/space/closed_mesh.hpp"

#include "runtime/math/functions.hpp"
#include "runtime/schema/limits.hpp"

namespace fpssim {
namespace {

enum class Side : bool { front, back };

// The distance to the first face along the ray, if the ray meets that side of it.
std::optional<float> distance_to(Side side, const TriangleMesh& level, Vec3 from, Vec3 direction,
                                 uint32_t mask) {
  const auto hit = level.raycast(from, direction, 4 * max_coordinate, mask);
  if (!hit) return std::nullopt;
  const bool is_back = dot(level.triangles()[hit->triangle].normal, direction) > 0;
  return is_back == (side == Side::back) ? std::optional(hit->distance) : std::nullopt;
}

float footprint(const Bounds& bounds) { return extent(bounds).x * extent(bounds).y; }

}  // namespace

std::optional<Vec3> way_out_of_mesh(const TriangleMesh& level, const Capsule& body, uint32_t mask) {
  constexpr int rays = 256;  // enough to find a door at 20 m
  constexpr float room_share = 0.125F;
  const Vec3 middle = body.feet + vertical(0.5F * body.height);
  if (!distance_to(Side::back, level, middle, unit_z, mask)) return std::nullopt;
  const auto bottom = level.raycast(middle, -unit_z, 4 * max_coordinate, mask);
  if (!bottom) return std::nullopt;
  Bounds inside;
  std::optional<Vec3> nearest;
  for (int i = 0; i < rays; ++i) {
    const Vec3 direction = forward_axis(sin_cos(static_cast<float>(i) * (360.0F / rays)));
    const std::optional<float> wall = distance_to(Side::back, level, middle, direction, mask);
    if (!wall) return std::nullopt;
    inside = merged(inside, middle + direction * *wall);
    const Vec3 beyond = middle + direction * (*wall + 1.05F * body.radius);
    const std::optional<float> drop = distance_to(Side::front, level, beyond, -unit_z, mask);
    if (!drop || *drop > bottom->distance + body.height ||
        distance_to(Side::back, level, beyond, unit_z, mask))
      continue;
    const Vec3 feet = beyond - vertical(*drop);
    if (!nearest || distance(feet, body.feet) < distance(*nearest, body.feet)) nearest = feet;
  }
  return footprint(inside) < room_share * footprint(level.bounds()) ? nearest : std::nullopt;
}

}  // namespace fpssim
