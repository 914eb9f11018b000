// Whatever the tree and the SIMD target, a query answers as a loop over all triangles does.
#include <gtest/gtest.h>

#include <bit>

#include "runtime/geometry/mesh_samples.hpp"
#include "runtime/geometry/plain_ray.hpp"
#include "support/levels.hpp"

namespace fpssim::testing {
namespace {

struct Shot {
  Vec3 origin;
  Vec3 direction;
  float reach;
  uint32_t mask;
};

std::optional<RayHit> cast_at_all(std::span<const Triangle> triangles, const Shot& shot) {
  const PreparedRay ray = make_ray(shot.origin, shot.direction);
  std::optional<RayHit> best;
  for (uint32_t id = 0; id < triangles.size(); ++id) {
    if ((triangles[id].layers & shot.mask) == 0) continue;
    const std::optional<float> distance = hit_distance(ray, triangles[id]);
    if (!distance || *distance > shot.reach) continue;
    if (!best || *distance < best->distance) best = {*distance, id};
  }
  return best;
}

// Plain rays, and the awkward ones: along axes, at corners, from corners and from far away.
Shot random_shot(Random& random, const TriangleMesh& mesh) {
  Shot shot{point_in(random, grown(mesh.bounds(), 1)), any_direction(random),
            random.below(2) == 0 ? unlimited : random.between(0, 20), 1 + random.below(7)};
  const Vec3 corner = mesh.triangles()[random.below(mesh.triangles().size())].b;
  const Vec3 along_axes = normalized(rounded(shot.direction * 0.9F), -unit_z);
  switch (random.below(6)) {
    case 0: return {rounded(shot.origin), along_axes, shot.reach, shot.mask};
    case 1: return {corner - along_axes * 4, along_axes, shot.reach, shot.mask};
    case 2: return {shot.origin, normalized(corner - shot.origin), shot.reach, shot.mask};
    case 3: return {corner, shot.direction, shot.reach, shot.mask};
    case 4: return {corner - shot.direction * 9000, shot.direction, unlimited, shot.mask};
    default: return shot;
  }
}

uint64_t bits_of(std::optional<RayHit> hit) {
  return hit ? std::bit_cast<uint64_t>(*hit) : UINT64_MAX;
}

void expect_same_hits(const std::vector<BakedMesh>& meshes, int shots) {
  Random random(1);
  int hits = 0;
  for (int index = 0; index < shots; ++index) {
    const Shot shot = random_shot(random, meshes[0]);
    const std::optional<RayHit> expected = cast_at_all(meshes[0].triangles(), shot);
    hits += expected ? 1 : 0;
    for (size_t target = 0; target < meshes.size(); ++target) {
      const auto& [origin, direction, reach, mask] = shot;
      ASSERT_EQ(bits_of(meshes[target].raycast(origin, direction, reach, mask)), bits_of(expected))
          << "ray " << index << " on " << simd_target(target);
      ASSERT_EQ(meshes[target].blocks(origin, direction, reach, mask), expected.has_value())
          << "ray " << index << " on " << simd_target(target);
    }
  }
  EXPECT_GT(hits, shots / 20);
  EXPECT_LT(hits, shots);
}

// From narrow bundles to rays in all directions. The first of each is one of the awkward ones.
void expect_same_fans(const std::vector<BakedMesh>& meshes, int fans) {
  Random random(3);
  for (int index = 0; index < fans; ++index) {
    const Shot shot = random_shot(random, meshes[0]);
    std::vector<Vec3> directions(1 + random.below(fan_capacity), shot.direction);
    const float spread = 3 * square(square(random.unit()));
    const bool is_flat = random.below(3) == 0;
    for (Vec3& direction : std::span(directions).subspan(1)) {
      const Vec3 aside = point_within(random, spread);
      direction = normalized(direction + (is_flat ? horizontal(aside) : aside), unit_z);
    }
    for (const TriangleMesh& mesh : meshes) {
      std::vector<RayHit> hits(directions.size());
      mesh.raycast_fan(shot.origin, directions, shot.reach, shot.mask, hits.data());
      for (size_t i = 0; i < hits.size(); ++i) {
        const auto alone = mesh.raycast(shot.origin, directions[i], shot.reach, shot.mask);
        ASSERT_EQ(hits[i], alone.value_or(RayHit{shot.reach, no_triangle}))
            << "ray " << i << " of fan " << index;
      }
    }
  }
}

std::vector<uint32_t> gather_from_all(std::span<const Triangle> triangles, const Bounds& box,
                                      uint32_t mask) {
  std::vector<uint32_t> ids;
  for (uint32_t id = 0; id < triangles.size(); ++id) {
    const Triangle& triangle = triangles[id];
    if ((triangle.layers & mask) != 0 && overlaps(bounds_of(triangle), box)) ids.push_back(id);
  }
  return ids;
}

// From a point to the whole mesh; most touch some triangle's corner exactly.
Bounds random_box(Random& random, const TriangleMesh& mesh) {
  const Vec3 corner = mesh.triangles()[random.below(mesh.triangles().size())].c;
  switch (random.below(8)) {
    case 0: return {corner, corner};
    case 1: return mesh.bounds();
    case 2: return grown(segment_bounds(corner, point_in(random, mesh.bounds())), -0.5F);
    default: return segment_bounds(corner, corner + point_within(random, 3));
  }
}

void expect_same_gathers(const std::vector<BakedMesh>& meshes, int boxes) {
  Random random(2);
  for (int index = 0; index < boxes; ++index) {
    const Bounds box = random_box(random, meshes[0]);
    const uint32_t mask = 1 + random.below(7);
    const std::vector<uint32_t> expected = gather_from_all(meshes[0].triangles(), box, mask);
    for (size_t target = 0; target < meshes.size(); ++target) {
      std::vector<uint32_t> ids(meshes[target].triangles().size());
      ids.resize(meshes[target].gather(box, mask, ids.data()));
      ASSERT_EQ(ids, expected) << "box " << index << " on " << simd_target(target);
    }
  }
}

void expect_brute_force_answers(const std::vector<Triangle>& triangles, int queries) {
  const std::vector<BakedMesh> meshes = mesh_for_each_target(triangles);
  expect_same_hits(meshes, queries);
  expect_same_fans(meshes, queries);
  expect_same_gathers(meshes, queries / 5);
}

TEST(MeshAgainstBruteForce, SoupsOfEverySize) {
  for (const uint32_t count : {1, 2, 7, 8, 9, 17, 64, 65, 300, 2000}) {
    SCOPED_TRACE(count);
    expect_brute_force_answers(triangle_soup(count), 4000);
  }
}

TEST(MeshAgainstBruteForce, SoupAtTheCoordinateLimit) {
  expect_brute_force_answers(triangle_soup(500, {9980, -9980, 9980}), 4000);
}

TEST(MeshAgainstBruteForce, ThousandsOfIdenticalTriangles) {
  std::vector<Triangle> triangles = triangle_soup(50);
  triangles.insert(triangles.begin() + 20, 5000, Triangle(triangles[30]));
  expect_brute_force_answers(triangles, 500);
}

TEST(MeshAgainstBruteForce, RealLevels) {
  for (const char* name : obj_levels) {
    SCOPED_TRACE(name);
    const std::string path = outside_level(name);
    if (path.empty()) GTEST_SKIP() << name << " is missing";
    expect_brute_force_answers(triangles_of_file(path), 2000);
  }
}

// Each cut can peel off only the largest, which makes for a deep and lopsided tree.
TEST(MeshAgainstBruteForce, NestedTrianglesOfEveryScale) {
  std::vector<Triangle> triangles;
  for (float size = 8000; size > 1e-8F;) {
    for (int copy = 0; copy < 9; ++copy) {
      add_triangle(triangles, {size, 0, 0}, {0, size, 0}, {0, 0, size});
    }
    size *= 0.9F;
  }
  expect_brute_force_answers(triangles, 1000);
}

}  // namespace
}  // namespace fpssim::testing
