// Rays against a reference that shares nothing with them: Cramer's rule in double precision.
#include <gtest/gtest.h>

#include <Eigen/Dense>

#include "runtime/geometry/mesh_samples.hpp"
#include "runtime/schema/limits.hpp"
#include "support/levels.hpp"

namespace fpssim::testing {
namespace {

Eigen::Vector3d exact(Vec3 v) { return {v.x, v.y, v.z}; }

struct Crossing {
  double distance;
  double clearance;  // from the nearest edge; negative outside the triangle
  double cosine;     // of the angle between the ray and the normal
};

Crossing cross_plane(const Triangle& triangle, Vec3 origin, Vec3 direction) {
  const Eigen::Vector3d u = exact(triangle.b) - exact(triangle.a);
  const Eigen::Vector3d v = exact(triangle.c) - exact(triangle.a);
  const Eigen::Vector3d offset = exact(origin) - exact(triangle.a);
  const Eigen::Vector3d normal = u.cross(v);
  const double determinant = normal.dot(exact(direction));
  const double b = offset.cross(v).dot(exact(direction)) / determinant;
  const double c = u.cross(offset).dot(exact(direction)) / determinant;
  const double inside = std::min({b / v.norm(), c / u.norm(), (1 - b - c) / (u - v).norm()});
  return {-normal.dot(offset) / determinant, inside * normal.norm(),
          std::abs(determinant) / normal.norm()};
}

// `tolerance` is measured across the ray, so a glancing ray may be off by more along a surface.
void expect_accurate_hit(const TriangleMesh& mesh, Vec3 origin, Vec3 direction,
                         const std::optional<RayHit>& hit, double tolerance) {
  if (hit) {
    const Crossing crossing = cross_plane(mesh.triangles()[hit->triangle], origin, direction);
    ASSERT_NEAR(hit->distance, crossing.distance, tolerance / crossing.cosine);
    ASSERT_GT(crossing.clearance, -tolerance / crossing.cosine);
  }
  for (const Triangle& triangle : mesh.triangles()) {
    const Crossing crossing = cross_plane(triangle, origin, direction);
    const double error = tolerance / crossing.cosine;
    const bool surely_hit = crossing.clearance > error && crossing.distance > error;
    if (surely_hit) {
      ASSERT_LT(hit ? hit->distance : unlimited, crossing.distance + error);
    }
  }
}

void expect_accurate_hits(const TriangleMesh& mesh, int rays, float from_afar, double tolerance) {
  Random random(3);
  int hits = 0;
  for (int index = 0; index < rays && !::testing::Test::HasFailure(); ++index) {
    const Vec3 direction = any_direction(random);
    const Vec3 origin = point_in(random, mesh.bounds()) - direction * from_afar;
    const std::optional<RayHit> hit = mesh.raycast(origin, direction, unlimited, all_layers);
    expect_accurate_hit(mesh, origin, direction, hit, tolerance);
    hits += hit ? 1 : 0;
  }
  EXPECT_GT(hits, rays / 10);
}

TEST(MeshAccuracy, WithinTenMicronsInASmallSoup) {
  expect_accurate_hits(BakedMesh(triangle_soup(500)), 3000, 0, 1e-5);
}

TEST(MeshAccuracy, WithinFiveMillimetresFromTenKilometres) {
  expect_accurate_hits(BakedMesh(triangle_soup(500)), 3000, 10'000, 5e-3);
}

TEST(MeshAccuracy, WithinATenthOfAMillimetreInRealLevels) {
  for (const char* name : obj_levels) {
    SCOPED_TRACE(name);
    const std::string path = outside_level(name);
    if (path.empty()) GTEST_SKIP() << name << " is missing";
    expect_accurate_hits(BakedMesh(triangles_of_file(path)), 300, 0, 1e-4);
  }
}

}  // namespace
}  // namespace fpssim::testing
