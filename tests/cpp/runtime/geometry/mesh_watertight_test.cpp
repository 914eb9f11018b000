// No ray slips between triangles that share an edge or a corner.
#include <gtest/gtest.h>

#include "runtime/geometry/mesh_samples.hpp"

namespace fpssim::testing {
namespace {

constexpr uint32_t side = 32;

// Corners in rows of `side`, each up to `jitter` from its place on a level grid.
std::vector<Vec3> grid_corners(float spacing, float jitter, Vec3 start) {
  Random random(4);
  std::vector<Vec3> corners;
  for (uint32_t row = 0; row < side; ++row) {
    for (uint32_t column = 0; column < side; ++column) {
      const Vec3 place{static_cast<float>(column), static_cast<float>(row), 0};
      const Vec3 shift = point_within(random, jitter);
      corners.push_back(start + (place + horizontal(shift) + vertical(shift.z / 4)) * spacing);
    }
  }
  return corners;
}

// The two halves of a cell are wound in opposite senses.
std::vector<Triangle> weld(const std::vector<Vec3>& corners) {
  std::vector<Triangle> triangles;
  for (uint32_t at = 0; at + side < corners.size(); ++at) {
    if (at % side == side - 1) continue;
    add_triangle(triangles, corners[at], corners[at + 1], corners[at + side + 1]);
    add_triangle(triangles, corners[at], corners[at + side], corners[at + side + 1]);
  }
  return triangles;
}

Vec3 point_on_a_seam(Random& random, const std::vector<Vec3>& corners) {
  const uint32_t row = 1 + random.below(side - 3);
  const uint32_t at = row * side + 1 + random.below(side - 3);
  const std::array<uint32_t, 4> steps{0, 1, side, side + 1};
  const Vec3 edge = corners[at + steps[random.below(4)]] - corners[at];
  return corners[at] + edge * random.unit();
}

// Steeper than any of the grid's faces, so that it cannot pass over a ridge.
Vec3 steep_direction(Random& random) {
  const Vec3 lean = random.below(8) == 0 ? Vec3{} : horizontal(point_within(random, 1.2F));
  return normalized(lean + vertical(random.below(2) == 0 ? 1 : -1));
}

int count_leaks(const std::vector<Vec3>& corners, int rays, float nearest, float farthest) {
  const std::vector<BakedMesh> meshes = mesh_for_each_target(weld(corners));
  Random random(5);
  int leaks = 0;
  for (int index = 0; index < rays; ++index) {
    const Vec3 direction = steep_direction(random);
    const Vec3 target = point_on_a_seam(random, corners);
    const Vec3 origin = target - direction * random.between(nearest, farthest);
    for (const TriangleMesh& mesh : meshes) {
      leaks += mesh.raycast(origin, direction, unlimited, 1) ? 0 : 1;
    }
  }
  return leaks;
}

TEST(MeshWatertight, AMillionRaysAtTheSeamsOfAJitteredGrid) {
  EXPECT_EQ(count_leaks(grid_corners(1, 0.2F, {-16, -16, 0}), 1'000'000, 0.1F, 30), 0);
}

// Here the seams lie on the faces of boxes, which have no thickness.
TEST(MeshWatertight, AFlatGrid) {
  EXPECT_EQ(count_leaks(grid_corners(1, 0, {-16, -16, 0}), 100'000, 0.1F, 30), 0);
}

TEST(MeshWatertight, SmallTrianglesFromFarAway) {
  EXPECT_EQ(count_leaks(grid_corners(0.05F, 0.2F, {}), 100'000, 1000, 10'000), 0);
}

TEST(MeshWatertight, HugeTrianglesFromCloseBy) {
  EXPECT_EQ(count_leaks(grid_corners(300, 0.2F, {-4800, -4800, 0}), 100'000, 0.01F, 0.1F), 0);
}

TEST(MeshWatertight, AtTheCoordinateLimit) {
  EXPECT_EQ(count_leaks(grid_corners(1, 0.2F, splat(9900)), 100'000, 0.1F, 30), 0);
}

}  // namespace
}  // namespace fpssim::testing
