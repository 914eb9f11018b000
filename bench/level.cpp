#include "level.hpp"

#include <filesystem>

#include "compiler/import/importers.hpp"
#include "compiler/support/error.hpp"
#include "runtime/math/functions.hpp"
#include "runtime/schema/limits.hpp"

namespace fpssim::bench {
namespace {

bool has_room(const TriangleMesh& mesh, Vec3 feet) {
  for (int yaw = 0; yaw < 360; yaw += 45) {
    const Vec3 outward = view_direction(static_cast<float>(yaw), 0);
    for (const float height : {body_radius, body_height}) {
      if (mesh.blocks(feet + vertical(height), outward, body_radius + 0.1F, all_layers)) {
        return false;
      }
    }
  }
  return !mesh.blocks(feet + vertical(0.01F), unit_z, body_height + 0.3F, all_layers);
}

}  // namespace

Level load_level(const LevelFile& file) {
  LevelParts parts;
  add_level_file(parts, file);
  std::vector<Triangle> triangles;
  for (const WorldTriangle& given : parts.triangles) {
    const auto& [a, b, c] = given.corners;
    const auto triangle = make_triangle(to_local(a, {}), to_local(b, {}), to_local(c, {}));
    if (triangle) triangles.push_back(*triangle);
  }
  return {file, std::filesystem::path(file.path).filename(), BakedMesh(std::move(triangles))};
}

Vec3 standing_place(const Level& level, Random& random) {
  const TriangleMesh& mesh = level.mesh;
  const auto [low, high] = mesh.bounds();
  for (int attempt = 0; attempt < 100'000; ++attempt) {
    const Vec3 above{random.between(low.x, high.x), random.between(low.y, high.y),
                     random.between(low.z, high.z + body_height)};
    const std::optional<RayHit> ground = mesh.raycast(above, -unit_z, unlimited, all_layers);
    if (!ground) continue;
    // A face wound downward is most likely a ceiling seen from outside, so it is a last resort.
    const float rise = mesh.triangles()[ground->triangle].normal.z;
    if ((attempt < 200 ? rise : std::fabs(rise)) < 0.8F) continue;
    const Vec3 feet = above - vertical(ground->distance);
    if (has_room(mesh, feet)) return feet;
  }
  throw Error(level.file.path + ": found nowhere to stand; check --up and --scale");
}

}  // namespace fpssim::bench
