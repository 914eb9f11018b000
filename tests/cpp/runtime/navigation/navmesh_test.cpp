#include "runtime/navigation/scene.hpp"
#include "support/errors_and_files.hpp"

namespace fpssim::testing {
namespace {

TEST(Navmesh, RandomPointsAreEvenOverTheLargestRegion) {
  // The pillars make many small polygons on one side.
  Scene scene = Scene().floor(20).box({30, 0, -1}, {35, 5, 0});
  for (const double y : {-9, -6, -3, 0, 3, 6, 9}) scene.box({9, y, 0}, {9.1, y + 0.1, 1});
  const BakedNavmesh navmesh = scene.bake();
  Random random(1);
  std::array<int, 16> counts{};
  for (int i = 0; i < 64'000; ++i) {
    const Vec3 point = random_point(navmesh, random).value();
    ASSERT_LT(max(std::abs(point.x), std::abs(point.y)), 20);
    ++counts.at(static_cast<int>(point.x / 10 + 2) + 4 * static_cast<int>(point.y / 10 + 2));
  }
  for (const int count : counts) EXPECT_NEAR(count, 4000, 400);
  EXPECT_GT(navmesh.random_point(random, {32, 2, 0}).value().x, 30);
  EXPECT_FALSE(navmesh.random_point(random, {25, 2, 0}));
}

PolygonMesh two_triangles() {
  constexpr uint32_t x = no_index;
  return {
      walker, {}, 1, 1, {0, 0, 0, 0, 0, 9, 9, 0, 9, 9, 0, 0}, {0, 1, 2, x, x, x, x, x, 1, x, x, x,
                                                               0, 2, 3, x, x, x, 0, x, x, x, x, x}};
}

template <class Change>
std::string error_after(const Change& change) {
  PolygonMesh mesh = two_triangles();
  change(mesh);
  return error_of([&] { read_polygon_mesh(to_record(mesh)); });
}

TEST(PolygonMesh, DamageIsRefused) {
  EXPECT_EQ(error_after([](PolygonMesh&) {}), "no error");
  EXPECT_THAT(error_after([](PolygonMesh& m) { m.cell_size = 0; }), HasSubstr("cell size"));
  EXPECT_THAT(error_after([](PolygonMesh& m) { m.origin.x = std::nanf(""); }), HasSubstr("origin"));
  EXPECT_THAT(error_after([](PolygonMesh& m) { m.polygons.pop_back(); }), HasSubstr("count"));
  EXPECT_THAT(error_after([](PolygonMesh& m) { m.polygons[0] = 4; }), HasSubstr("missing vertex"));
  EXPECT_THAT(error_after([](PolygonMesh& m) { m.polygons[2] = no_index; }), HasSubstr("convex"));
  EXPECT_THAT(error_after([](PolygonMesh& m) { m.vertices[3] = 20; }), HasSubstr("convex"));
  for (const uint32_t neighbour : {0, 1, 2, 0x8000, 0xffff}) {
    EXPECT_THAT(error_after([&](PolygonMesh& m) { m.polygons[6] = neighbour; }),
                HasSubstr("disagree"));
  }
}

TEST(PolygonMesh, AFaultyPolygonIsRemovedWithItsLinks) {
  PolygonMesh mesh = two_triangles();
  mesh.vertices[3] = 20;
  remove_faulty_polygons(mesh);
  std::vector<uint32_t> second{0, 2, 3};
  second.resize(12, no_index);
  EXPECT_EQ(mesh.polygons, second);
}

TEST(PolygonMesh, WhateverIsAcceptedCanBeQueried) {
  const BakedNavmesh sound = Scene().floor(4).box({-1, -1, 0}, {1, 1, 1}).bake();
  Random random(1);
  int accepted = 0;
  for (int i = 0; i < 3000; ++i) {
    PolygonMesh mesh = sound.mesh;
    std::vector<uint32_t>& numbers = i % 2 == 0 ? mesh.vertices : mesh.polygons;
    numbers[random.below(numbers.size())] = random.below(i % 3 == 0 ? 1U << (10 + i % 14) : 40);
    if (error_of([&] { read_polygon_mesh(to_record(mesh)); }) != "no error") continue;
    ++accepted;
    const BakedNavmesh navmesh(mesh, sound.level);
    const Route route = route_on(navmesh, random_point(navmesh, random).value(), {3, 3, 0});
    ASSERT_TRUE(std::isfinite(route.length));
  }
  EXPECT_GT(accepted, 500);
}

}  // namespace
}  // namespace fpssim::testing
