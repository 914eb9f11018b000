
#include "compiler/scenario/read_hinge.hpp"

#include <algorithm>
#include <numbers>

#include "compiler/geometry/baked_mesh.hpp"
#include "compiler/scenario/level/baked_level.hpp"

namespace fpssim {
namespace {

constexpr size_t max_hinged_triangles = 2000;
constexpr float swing_step = 0.03F;  // m, of the far edge
constexpr float most_swing_steps = 256;

LevelParts turned_about(LevelParts parts, WorldPoint hinge, float degrees) {
  const SinCos angle = sin_cos(degrees);
  const auto turn = [&](WorldPoint& corner) {
    corner = to_world(rotated(to_local(corner, hinge), angle), hinge);
  };
  for (WorldTriangle& triangle : parts.triangles) std::ranges::for_each(triangle.corners, turn);
  for (WorldHull& hull : parts.hulls) std::ranges::for_each(hull.corners, turn);
  return parts;
}

}  // namespace

void read_hinge(const Node& object, const LevelParts& parts, PlatformSpec& platform,
                Storage& storage) {
  const float swing = platform.params.swing;
  if (std::fabs(swing) < 1) object.at("swing").fail("it needs at least a degree to swing through");
  if (parts.triangles.size() > max_hinged_triangles)
    object.fail("with a hinge, it may have at most " + std::to_string(max_hinged_triangles) +
                " triangles");
  const WorldPoint hinge = object.at("hinge").point();
  platform.hinge = to_local(hinge, platform.position);
  for (const WorldTriangle& triangle : parts.triangles) {
    for (const WorldPoint& corner : triangle.corners)
      platform.reach = max(platform.reach, length(horizontal(to_local(corner, hinge))));
  }
  if (platform.reach > 100)
    object.at("hinge").fail("it is more than 100 m from the platform's far edge");
  const float arc = std::fabs(swing) * platform.reach * (std::numbers::pi_v<float> / 180);
  const auto steps = static_cast<int>(clamp(std::ceil(arc / swing_step), 1, most_swing_steps));
  std::vector<PlatformPose> poses{{platform.mesh, platform.hulls}};
  for (int step = 1; step <= steps; ++step) {
    const LevelParts turned =
        turned_about(parts, hinge, swing * static_cast<float>(step) / static_cast<float>(steps));
    poses.push_back({storage.keep_object(BakedMesh(local_triangles(turned, platform.position))),
                     local_hulls(turned, platform.position, storage)});
  }
  platform.poses = storage.keep(std::move(poses));
  // Shut and open, both in the same place.
  platform.waypoints = storage.keep(std::vector<Vec3>(2));
}

}  // namespace fpssim
