#include "compiler/geometry/shapes.hpp"

#include <gmock/gmock.h>

#include <map>

#include "support/measures.hpp"

namespace fpssim::testing {
namespace {

using ::testing::ElementsAre;

constexpr ShapeBox box{{0.1, 1, -1}, {2.1, 4, 3}};  // 2 by 3 by 4
constexpr std::array rises{Rise::plus_x, Rise::minus_x, Rise::plus_y, Rise::minus_y};

// By the divergence theorem, so it is right only if every face is wound outward.
double volume(const LevelParts& parts) {
  double sum = 0;
  for (const WorldTriangle& triangle : parts.triangles) {
    const WorldPoint n = area_vector(triangle);
    const WorldPoint p = triangle.corners[0];
    sum += (n.x * p.x + n.y * p.y + n.z * p.z) / 3;
  }
  return sum;
}

// Every edge is used once in each direction.
bool is_welded_shell(const LevelParts& parts) {
  std::map<std::array<double, 6>, int> uses;
  for (const WorldTriangle& triangle : parts.triangles) {
    for (int i = 0; i < 3; ++i) {
      const WorldPoint a = triangle.corners[i];
      const WorldPoint b = triangle.corners[(i + 1) % 3];
      uses[{a.x, a.y, a.z, b.x, b.y, b.z}] += 1;
      uses[{b.x, b.y, b.z, a.x, a.y, a.z}] += 100;
    }
  }
  return std::ranges::all_of(uses, [](const auto& edge) { return edge.second == 101; });
}

TEST(Shapes, AreClosedAndHaveTheirVolumes) {
  for (const Rise rise : rises) {
    for (const float yaw : {0.0F, 33.0F}) {
      const ShapeBox turned{box.min, box.max, yaw};
      std::array<LevelParts, 3> shapes;
      add_box(shapes[0], turned);
      add_ramp(shapes[1], turned, rise);
      add_stairs(shapes[2], turned, rise, 7);
      EXPECT_NEAR(volume(shapes[0]), 24, 1e-4);
      EXPECT_NEAR(volume(shapes[1]), 12, 1e-4);
      EXPECT_NEAR(volume(shapes[2]), 24 * (7 + 1) / (2.0 * 7), 1e-4);
      for (const LevelParts& shape : shapes) EXPECT_TRUE(is_welded_shell(shape));
    }
  }
}

TEST(Shapes, StairsHaveNoInnerFacesAndAHullForEachStep) {
  LevelParts parts;
  add_stairs(parts, box, Rise::plus_x, 4);
  EXPECT_NEAR(total_area(parts), 2 * (2 * 3) + 2 * (3 * 4) + 2 * (0.5 * (1 + 2 + 3 + 4)), 1e-9);
  EXPECT_THAT(limits_of(parts), ElementsAre(0.1, 1, -1, 2.1, 4, 3));
  ASSERT_EQ(parts.hulls.size(), 4);
  EXPECT_THAT(parts.hulls.back().corners, ::testing::Contains(WorldPoint{0.6, 4, 0}));
}

TEST(Shapes, RampsRiseTheWayTheyAreTold) {
  const std::array<std::array<double, 2>, 4> downhill{{{-12, 0}, {12, 0}, {0, -8}, {0, 8}}};
  for (size_t i = 0; i < rises.size(); ++i) {
    LevelParts parts;
    add_ramp(parts, box, rises[i]);
    WorldPoint top;
    for (const WorldTriangle& triangle : parts.triangles) {
      const WorldPoint n = area_vector(triangle);
      if (n.z > 0) top = {top.x + n.x, top.y + n.y};
    }
    EXPECT_NEAR(top.x, downhill[i][0], 1e-9);
    EXPECT_NEAR(top.y, downhill[i][1], 1e-9);
  }
}

TEST(Shapes, YawTurnsCounterClockwiseAboutTheCentre) {
  LevelParts parts;
  add_ramp(parts, {{0, 0, 0}, {4, 2, 1}, 90}, Rise::plus_x);
  EXPECT_THAT(limits_of(parts), ElementsAre(1, -1, 0, 3, 3, 1));
  EXPECT_THAT(parts.hulls.at(0).corners, ::testing::Contains(WorldPoint{1, 3, 1}));
}

TEST(Shapes, AFlatBoxIsOneQuadWithNoHull) {
  for (const WorldPoint max : {WorldPoint{0, 2, 3}, WorldPoint{2, 0, 3}, WorldPoint{2, 3, 0}}) {
    LevelParts parts;
    add_box(parts, {{}, max, 20, 4});
    ASSERT_EQ(parts.triangles.size(), 2);
    EXPECT_EQ(parts.triangles[1].layers, 4);
    EXPECT_NEAR(total_area(parts), 6, 1e-5);
    EXPECT_TRUE(parts.hulls.empty());
  }
}

}  // namespace
}  // namespace fpssim::testing
