#include <DetourAlloc.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "compiler/import/importers.hpp"
#include "runtime/navigation/scene.hpp"
#include "support/levels.hpp"

namespace fpssim::testing {
namespace {

TEST(Routes, AGoalOnAnIslandEndsAtTheNearestPoint) {
  const BakedNavmesh navmesh = Scene().floor(5).box({7, -5, -1}, {12, 5, 0}).bake();
  for (const Vec3 goal : {Vec3{9, 2, 0}, Vec3{5.9F, 2, 0}, Vec3{1e6F, 0, 0}}) {
    const Route route = route_on(navmesh, {-4, -4, 0}, goal);
    EXPECT_FALSE(route.complete);
    ASSERT_EQ(route.count, 1);
    EXPECT_NEAR(route.corners[0].x, 5 - walker.radius, 0.16);
    EXPECT_NEAR(route.corners[0].y, goal.y, goal.y == 0 ? 5 : 0.1);
  }
}

TEST(Routes, AGoalOnTopOfAPillarIsNotReached) {
  const BakedNavmesh navmesh = Scene().floor(5).box({0, 0, 0}, {0.3, 0.3, 3}).bake();
  EXPECT_FALSE(route_on(navmesh, {-4, -4, 0}, {0.15F, 0.15F, 3}).complete);
}

TEST(Routes, EndsMayTouchAThinWallFromEitherSide) {
  const BakedNavmesh navmesh = Scene().floor(5).box({0, -5, 0}, {0, 3, 3}).bake();
  const Vec3 goal{0.3F, -4.9F, 0};
  const Route route = route_on(navmesh, {-0.3F, -4.9F, 0}, goal);
  EXPECT_TRUE(route.complete);
  EXPECT_EQ(route.corners.back(), goal);
  EXPECT_NEAR(route.length, 2 * (4.9 + 3 + walker.radius) + 0.6, 0.6);
  EXPECT_EQ(route_on(navmesh, {9, 0, 0}, goal).count, 0);
}

TEST(Routes, AGoalBehindAThinWallIsNotReached) {
  // The niche is too narrow for the body, and the nearest polygon is on the wall's other side.
  for (const double height : {0.5, 3.0}) {
    const BakedNavmesh navmesh =
        Scene().floor(5).box({0, -5, 0}, {0.02, 5, height}).box({0.4, -5, 0}, {5, 5, 3}).bake();
    EXPECT_FALSE(route_on(navmesh, {-3, 0, 0}, {0.1F, 0, 0}).complete);
    EXPECT_TRUE(route_on(navmesh, {-3, 0, 0}, {0, 0, 0}).complete);
  }
}

TEST(Routes, AStartUnderAFloorIsNotOnIt) {
  const BakedNavmesh navmesh = Scene().box({-5, -5, 0}, {5, 5, 0}).bake();
  EXPECT_TRUE(route_on(navmesh, {-3, 0, -0.3F}, {3, 0, 0}).complete);
  EXPECT_FALSE(route_on(navmesh, {-3, 0, -1.9F}, {3, 0, 0}).complete);
}

TEST(Routes, ATargetInMidJumpIsOverTheFloorBeneath) {
  const BakedNavmesh navmesh = Scene().floor(5).box({-5, -5, 2.9}, {5, 5, 3}).bake();
  EXPECT_TRUE(route_on(navmesh, {-3, 0, 0}, {3, 0, 2}).complete);
  EXPECT_FALSE(route_on(navmesh, {-3, 0, 3}, {3, 0, 2}).complete);
  EXPECT_TRUE(route_on(navmesh, {-3, 0, 3}, {3, 0, 4}).complete);
  EXPECT_FALSE(OwnFinder(navmesh.polygon_count()).is_straight_walk(navmesh, {}, {3, 0, 3}));
}

TEST(Routes, AFloorOverheadIsReachedByItsRamp) {
  Scene scene = Scene().floor(12).box({-10, -4, 2.8}, {0, 4, 3});
  add_ramp(scene.parts, {{0, -1, 0}, {8, 1, 3}}, Rise::minus_x);
  const Route route = route_on(scene.bake(), {-5, 0, 0}, {-5, 0, 3});
  EXPECT_TRUE(route.complete);
  EXPECT_NEAR(route.length, 2 * (5 + 8), 1.5);
}

TEST(Routes, ALongMazeIsWalkedAWindowAtATime) {
  constexpr int walls = 120;
  Scene scene = Scene().box({-2, 0, -1}, {2 * walls, 6, 0});
  for (int i = 0; i < walls; ++i) {
    scene.box({2.0 * i, 1.5 * (i % 2), 0}, {2.0 * i + 0.2, 4.5 + 1.5 * (i % 2), 2});
  }
  const BakedNavmesh navmesh = scene.bake();
  const Vec3 goal{2 * walls - 1, 3, 0};
  Vec3 position{-1, 3, 0};
  float walked = 0;
  for (int plans = 0; position != goal; ++plans) {
    const Route route = route_on(navmesh, position, goal, 4);
    ASSERT_LT(plans, walls);
    ASSERT_TRUE(route.complete);
    position = route.corners.back();
    ASSERT_EQ(route.truncated, position != goal);
    walked += route.length;
  }
  EXPECT_GT(walked, walls * 3);
  EXPECT_LT(walked, walls * 5);
}

TEST(Routes, OpenFloorOfMixedPolygonsIsCrossedStraight) {
  Scene scene = Scene().floor(20);
  for (int i = -12; i < 12; ++i) scene.box({1.5 * i, 3, 0}, {1.5 * i + 0.2, 3.2, 2});
  const BakedNavmesh navmesh = scene.bake();
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const Vec3 start{random.between(-19, 19), random.between(-19, 2.3F), 0};
    const Vec3 goal{random.between(-19, 19), random.between(0, 2.3F), 0};
    ASSERT_EQ(route_on(navmesh, start, goal).corners, std::vector{goal});
  }
}

// Square pillars 1 m wide, scattered so that there is always a way between them.
struct Pillars {
  // On a floor that, for odd seeds, is too wide for Detour to search.
  explicit Pillars(uint64_t seed) {
    Random random(seed);
    Scene scene = Scene().floor(15);
    if (seed % 2 == 1) scene.box({900, 0, -1}, {902, 2, 0});
    for (int i = 0; i < 49; ++i) {
      const int row = i / 7;
      const Vec3 at{4.0F * (i % 7 - 3) + random.between(-0.9F, 0.9F),
                    4.0F * (row - 3) + random.between(-0.9F, 0.9F), 0};
      scene.box({at.x - 0.5, at.y - 0.5, 0}, {at.x + 0.5, at.y + 0.5, 2});
      centres.push_back(at);
    }
    navmesh.emplace(scene.bake());
  }

  float clearance(Vec3 from, Vec3 to) const {
    float least = unlimited;
    for (int step = 0; step <= 100; ++step) {
      for (const Vec3 centre : centres) {
        const Vec3 offset = from + (to - from) * (step / 100.0F) - centre;
        least = min(least, length(max(max(offset, -offset) - splat(0.5F), {})));
      }
    }
    return least;
  }

  std::vector<Vec3> centres;
  std::optional<BakedNavmesh> navmesh;
};

TEST(Routes, KeepClearOfPillarsAndAreShort) {
  for (uint64_t seed = 0; seed < 8; ++seed) {
    const Pillars pillars(seed);
    const Navmesh& navmesh = pillars.navmesh.value();
    OwnFinder finder(navmesh.polygon_count());
    Random random(seed);
    float walked = 0;
    float straight = 0;
    for (int i = 0; i < 200; ++i) {
      Vec3 from = random_point(navmesh, random).value();
      const Vec3 goal = random_point(navmesh, random).value();
      const Route route = route_on(navmesh, from, goal);
      ASSERT_TRUE(route.complete);
      const float clearance = pillars.clearance(from, goal);
      if (clearance == 0 || clearance > 0.9F) {
        ASSERT_EQ(finder.is_straight_walk(navmesh, from, goal), clearance > 0);
      }
      walked += route.length;
      straight += distance(from, goal);
      for (const Vec3 corner : route.corners) {
        ASSERT_GT(pillars.clearance(from, corner), walker.radius / 3);
        from = corner;
      }
    }
    EXPECT_LT(walked, 1.05 * straight);
  }
}

TEST(Routes, DependOnNeitherHistoryNorCapacityAndTakeNoMemory) {
  const Pillars first(1);
  const Pillars second(2);
  OwnFinder used(2 * max_detour_polygons);
  Random random(1);
  static int allocations = 0;
  for (int i = 0; i < 300; ++i) {
    const Navmesh& navmesh = (i % 2 == 0 ? first : second).navmesh.value();
    const Vec3 start = random_point(navmesh, random).value();
    const Vec3 goal{random.between(-17, 17), random.between(-17, 17), 0};
    std::vector<Vec3> corners(64);
    dtAllocSetCustom([](size_t size, dtAllocHint) { return ++allocations, std::malloc(size); },
                     nullptr);
    corners.resize(used.find(navmesh, start, goal, corners).count);
    dtAllocSetCustom(nullptr, nullptr);
    ASSERT_EQ(corners, route_on(navmesh, start, goal).corners);
  }
  EXPECT_EQ(allocations, 0);
}

TEST(Routes, CrossTheDungeon) {
  const std::string path = outside_level("obj/dungeon.obj");
  if (path.empty()) GTEST_SKIP() << "the outside levels are missing";
  Scene scene;
  add_level_file(scene.parts, {path});
  const Route route = route_on(scene.bake(), {42.911F, 1.056F, 9.998F}, {19.729F, 53.405F, 9.998F});
  EXPECT_TRUE(route.complete);
  EXPECT_GT(route.count, 3);
}

TEST(Routes, ReachAllOpenGroundOnHillsFarFromTheOrigin) {
  const std::string path = outside_level("obj/undulating.obj");
  if (path.empty()) GTEST_SKIP() << "the outside levels are missing";
  Scene scene{.origin = {5120, -5120, 0}};
  // At the usual limit, cliffs cut patches off.
  scene.body.max_slope_angle = 78;
  add_level_file(scene.parts, {path});
  const BakedNavmesh navmesh = scene.bake();
  std::vector<Vec3> centres;
  for (const WorldTriangle& triangle : scene.parts.triangles) {
    centres.emplace_back();
    for (const WorldPoint p : triangle.corners) centres.back() += to_local(p, scene.origin) / 3;
  }
  // The file holds a grid of 49 by 49 quads, and then the walls of small pens.
  const auto ground = std::span(centres).first(size_t{2} * 49 * 49);
  const auto walls = std::span(centres).subspan(ground.size());
  const Vec3 start = to_local({5076.452, -5057.286, -0.051}, scene.origin);
  int missed = 0;
  for (const Vec3 goal : ground) {
    const auto is_near = [&](Vec3 wall) { return length(horizontal(wall - goal)) < 1.5F; };
    if (std::ranges::none_of(walls, is_near)) missed += !route_on(navmesh, start, goal).complete;
  }
  EXPECT_EQ(missed, 0);
}

}  // namespace
}  // namespace fpssim::testing
