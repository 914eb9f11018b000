#include "compiler/geometry/baked_mesh.hpp"

#include <gtest/gtest.h>

#include "runtime/geometry/mesh_samples.hpp"
#include "runtime/schema/limits.hpp"

namespace fpssim::testing {
namespace {

void add_floor(std::vector<Triangle>& triangles, float z, uint32_t layers = 1, float half = 5) {
  add_triangle(triangles, {-half, -half, z}, {half, -half, z}, {half, half, z}, layers);
  add_triangle(triangles, {-half, -half, z}, {half, half, z}, {-half, half, z}, layers);
}

class MeshOnTarget : public ::testing::TestWithParam<std::string> {
 protected:
  static BakedMesh mesh_of(const std::vector<Triangle>& triangles) {
    return BakedMesh(triangles, GetParam());
  }
  static BakedMesh floor(float half = 5) {
    std::vector<Triangle> triangles;
    add_floor(triangles, 0, 1, half);
    return mesh_of(triangles);
  }
};

TEST_P(MeshOnTarget, AnEmptyMeshHasNothingToFind) {
  const BakedMesh mesh = mesh_of({});
  EXPECT_EQ(mesh.bounds(), Bounds{});
  EXPECT_FALSE(mesh.raycast({}, unit_z, INFINITY, all_layers));
  EXPECT_FALSE(mesh.blocks({}, unit_z, INFINITY, all_layers));
  EXPECT_EQ(mesh.gather({splat(-INFINITY), splat(INFINITY)}, all_layers, nullptr), 0U);
}

TEST_P(MeshOnTarget, BoundsAreNotPadded) {
  EXPECT_EQ(floor().bounds(), (Bounds{{-5, -5, 0}, {5, 5, 0}}));
}

TEST_P(MeshOnTarget, HitsTheDiagonalOfAQuad) {
  const Vec3 origin{0, 0, 10};
  const Vec3 direction{0.30458447F, 0.30458447F, -0.9024725F};
  const RayHit hit = floor().raycast(origin, direction, 100, 1).value_or(RayHit{});
  EXPECT_LT(distance(origin + direction * hit.distance, {3.375F, 3.375F, 0}), 1e-5F);
}

TEST_P(MeshOnTarget, HitsBothSidesButNothingBehind) {
  EXPECT_EQ(floor().raycast({1, 0, 2}, -unit_z, 9, 1), (RayHit{2, 0}));
  EXPECT_EQ(floor().raycast({0, 1, -3}, unit_z, 9, 1), (RayHit{3, 1}));
  EXPECT_FALSE(floor().raycast({1, 0, 2}, unit_z, 9, 1));
}

TEST_P(MeshOnTarget, TheLimitIsIncluded) {
  EXPECT_TRUE(floor().blocks({1, 0, 2}, -unit_z, 2, 1));
  EXPECT_TRUE(floor().blocks({1, 0, 2}, -unit_z, INFINITY, 1));
  EXPECT_FALSE(floor().blocks({1, 0, 2}, -unit_z, std::nextafter(2.0F, 0.0F), 1));
}

TEST_P(MeshOnTarget, RaysAlongAnAxisHitTheRimAndNothingPastIt) {
  for (const float zero : {0.0F, -0.0F}) {
    const Vec3 down{zero, zero, -1};
    EXPECT_EQ(floor().raycast({5, -5, 1}, down, 9, 1), (RayHit{1, 0}));
    EXPECT_EQ(floor().raycast({-5, 2, 1}, down, 9, 1), (RayHit{1, 1}));
    EXPECT_FALSE(floor().raycast({std::nextafter(5.0F, 6.0F), 0, 1}, down, 9, 1));
  }
}

TEST_P(MeshOnTarget, ADirectionMayHaveDenormalParts) {
  EXPECT_EQ(floor().raycast({1, 0, 1}, {1e-42F, -1e-30F, -1}, 9, 1), (RayHit{1, 0}));
}

TEST_P(MeshOnTarget, ARayAlongASurfaceMissesIt) {
  EXPECT_FALSE(floor().raycast({-9, 1, 0}, {1, 0, 0}, 99, 1));
  EXPECT_FALSE(floor().raycast({2, 1, 0}, {0.6F, 0.8F, 0}, 99, 1));
}

TEST_P(MeshOnTarget, ARayFromASurfaceHitsItAtZero) {
  Random random(6);
  for (const Triangle& triangle : triangle_soup(1000, {100, -30, 5})) {
    const Vec3 origin =
        triangle.a + ((triangle.b - triangle.a) * 0.3F + (triangle.c - triangle.a) * 0.4F);
    const Vec3 direction = any_direction(random);
    if (std::fabs(dot(direction, triangle.normal)) < 0.1F) continue;
    ASSERT_EQ(mesh_of({triangle}).raycast(origin, direction, 0, all_layers), (RayHit{0, 0}));
  }
}

TEST_P(MeshOnTarget, ARayFromJustAboveAHugeFloorCanLeaveIt) {
  EXPECT_FALSE(floor(10'000).raycast({3, 4, 1e-5F}, {0.6F, 0, 0.8F}, 99, 1));
}

TEST_P(MeshOnTarget, MasksLetRaysThroughAndTiesGoToTheLowestId) {
  std::vector<Triangle> triangles;
  add_floor(triangles, 0, 1);
  for (int copy = 0; copy < 100; ++copy) add_floor(triangles, 1, 1U << 31U);
  const BakedMesh mesh = mesh_of(triangles);
  EXPECT_EQ(mesh.raycast({0, 0, 3}, -unit_z, 9, all_layers), (RayHit{2, 2}));
  EXPECT_EQ(mesh.raycast({0, 0, 3}, -unit_z, 9, 1), (RayHit{3, 0}));
  EXPECT_FALSE(mesh.raycast({0, 0, 3}, -unit_z, 9, 2));
}

TEST_P(MeshOnTarget, RepeatedAndZeroAreaTrianglesChangeNoHit) {
  const std::vector<Triangle> plain = triangle_soup(300);
  std::vector<Triangle> cluttered = plain;
  for (const Triangle& t : plain) {
    const Vec3 start = rounded(t.a);
    const Vec3 step = rounded(t.b - t.c);
    cluttered.insert(cluttered.end(),
                     {t, {t.a, t.a, t.a}, {t.a, t.b, t.b}, {start, start + step, start - step}});
  }
  const BakedMesh before = mesh_of(plain);
  const BakedMesh after = mesh_of(cluttered);
  Random random(7);
  for (int index = 0; index < 20'000; ++index) {
    const Vec3 origin = point_within(random, 9);
    const Vec3 direction = any_direction(random);
    ASSERT_EQ(after.raycast(origin, direction, 99, all_layers),
              before.raycast(origin, direction, 99, all_layers));
  }
}

INSTANTIATE_TEST_SUITE_P(Each, MeshOnTarget, ::testing::ValuesIn(simd_targets()),
                         [](const auto& target) { return target.param; });

}  // namespace
}  // namespace fpssim::testing
