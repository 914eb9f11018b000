#include <gmock/gmock.h>

#include <numbers>

#include "runtime/math/functions.hpp"
#include "runtime/navigation/scene.hpp"
#include "support/errors_and_files.hpp"

namespace fpssim::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

double tangent(double degrees) { return std::tan(degrees * std::numbers::pi / 180); }

// On how many of `headings` the scene, turned against the grid, has a route.
constexpr int headings = 24;
int count_routes(const Scene& scene, Vec3 start, Vec3 goal) {
  int count = 0;
  for (int i = 0; i < headings; ++i) {
    const SinCos yaw = sin_cos(90.0F * i / headings);
    const BakedNavmesh navmesh = Scene(scene).turn(yaw.sin, yaw.cos).bake();
    count += route_on(navmesh, rotated(start, yaw), rotated(goal, yaw)).complete;
  }
  return count;
}

Scene doorway(double width, double depth, double offset) {
  return Scene()
      .floor(4)
      .box({0, -4, 0}, {depth, offset, 3})
      .box({0, offset + width, 0}, {depth, 4, 3});
}

TEST(Bake, MetreWideDoorsAreOpenAtEveryHeading) {
  for (const double depth : {0.0, 0.2, 2.0}) {
    for (const double offset : {0.0, 0.04, 0.08, 0.12}) {
      EXPECT_EQ(count_routes(doorway(1, depth, offset), {-2, 2, 0}, {3, -2, 0}), headings)
          << depth << " " << offset;
    }
  }
}

TEST(Bake, GapsNarrowerThanTheBodyAreShut) {
  for (const double depth : {0.0, 0.2, 2.0}) {
    for (const double offset : {0.0, 0.04, 0.08, 0.12}) {
      EXPECT_EQ(count_routes(doorway(0.58, depth, offset), {-2, 2, 0}, {3, -2, 0}), 0)
          << depth << " " << offset;
    }
  }
}

TEST(Bake, LedgesJoinOnlyWithinTheStepLimit) {
  for (const float base : {0.0F, 0.003F, 0.006F}) {
    for (const float height : {0.25F, 0.29F, 0.301F, 0.32F, 0.55F}) {
      const Scene scene =
          Scene().box({-3, -2, -1}, {3, 2, base}).box({0, -2, 0}, {3, 2, base + height});
      EXPECT_EQ(count_routes(scene, {-2, 0, base}, {2, 0, base + height}),
                height < 0.3F ? headings : 0)
          << base << " " << height;
    }
  }
}

Scene slope_to_platform(double height, double run) {
  Scene scene = Scene().box({-3, -1, -1}, {0, 1, 0}).box({run, -1, 0}, {run + 3, 1, height});
  add_ramp(scene.parts, {{0, -1, 0}, {run, 1, height}}, Rise::plus_x);
  return scene;
}

TEST(Bake, RampsJoinOnlyWithinTheSlopeLimit) {
  for (const double degrees : {10, 45, 49, 51, 70}) {
    const auto run = static_cast<float>(2 / tangent(degrees));
    EXPECT_EQ(count_routes(slope_to_platform(2, run), {-2, 0, 0}, {run + 2, 0, 2}),
              degrees < 50 ? headings : 0)
        << degrees;
  }
}

TEST(Bake, ABodyThatCannotStepStillClimbsRamps) {
  Scene scene = slope_to_platform(2, 2);
  scene.body.max_step_height = 0;
  EXPECT_EQ(count_routes(scene, {-2, 0, 0}, {4, 0, 2}), headings);
}

TEST(Bake, ABevelIsNoStairUpAHighLedge) {
  EXPECT_EQ(count_routes(slope_to_platform(0.2, 0.1), {-2, 0, 0}, {2, 0, 0.2F}), headings);
  EXPECT_EQ(count_routes(slope_to_platform(0.45, 0.2), {-2, 0, 0}, {2, 0, 0.45F}), 0);
}

TEST(Bake, ThinSillsAreSteppedOverOnlyIfLow) {
  const auto sill = [](double height) { return Scene().floor(3).box({0, -3, 0}, {0, 3, height}); };
  EXPECT_EQ(count_routes(sill(0.2), {-2, 0, 0}, {2, 0, 0}), headings);
  EXPECT_EQ(count_routes(sill(0.35), {-2, 0, 0}, {2, 0, 0}), 0);
}

TEST(Bake, StairsJoinAtEveryHeading) {
  Scene scene = Scene().floor(6).box({2.8, -1, 0}, {5, 1, 1.8});
  add_stairs(scene.parts, {{0, -0.6, 0}, {2.8, 0.6, 1.8}}, Rise::plus_x, 10);
  EXPECT_EQ(count_routes(scene, {4, 4, 0}, {4, 0, 1.8F}), headings);
}

TEST(Bake, LowCeilingsBlock) {
  const auto beam = [](double z) { return Scene().floor(3).box({0, -3, z}, {1, 3, 4}); };
  EXPECT_EQ(count_routes(beam(1.8), {-2, 0, 0}, {2, 0, 0}), headings);
  EXPECT_EQ(count_routes(beam(1.74), {-2, 0, 0}, {2, 0, 0}), 0);
}

TEST(Bake, OnlyLayersInTheMaskCount) {
  Scene scene = Scene().floor(4).box({0, -4, 0}, {1, 4, 3}, 2);
  EXPECT_FALSE(route_on(scene.bake(), {-2, 0, 0}, {3, 0, 0}).complete);
  scene.body.collision_mask = 1;
  EXPECT_TRUE(route_on(scene.bake(), {-2, 0, 0}, {3, 0, 0}).complete);
  scene.body.collision_mask = 4;
  EXPECT_EQ(scene.bake().polygon_count(), 0);
}

TEST(Bake, InsideOutGroundIsWalkable) {
  Scene scene = Scene().box({-4, -4, 0}, {4, 4, 0});
  for (WorldTriangle& t : scene.parts.triangles) std::swap(t.corners[0], t.corners[1]);
  EXPECT_TRUE(route_on(scene.bake(), {-2, -2, 0}, {2, 2, 0}).complete);
}

TEST(Bake, NothingWalksInsideASolid) {
  Scene scene = Scene().box({-9, -9, -5}, {9, 9, 0});
  add_box(scene.parts, {{-4, -4, 0}, {4, 4, 3}, 30});
  const BakedNavmesh navmesh = scene.bake();
  EXPECT_EQ(route_on(navmesh, {0, 0, 0}, {1, 0, 0}).count, 0);
  EXPECT_EQ(route_on(navmesh, {7, 7, -5}, {6, 7, -5}).count, 0);
  EXPECT_TRUE(route_on(navmesh, {0, 0, 3}, {1, 0, 3}).complete);
  EXPECT_TRUE(route_on(navmesh, {-7, -7, 0}, {7, 7, 0}).complete);
}

TEST(Bake, RandomPointsAvoidTheInsideOfAClosedMesh) {
  Scene scene = Scene().box({-9, -9, -5}, {9, 9, 0}).box({-7, -7, 0}, {7, 4, 3});
  scene.box({-7, -7, 3}, {7, -2, 3.5});
  scene.parts.hulls.clear();
  Random random(1);
  EXPECT_NEAR(random_point(scene.bake(), random).value().z, 0, 0.02);
}

TEST(Bake, RandomPointsPreferARoomToItsRoof) {
  Scene scene = Scene().box({-5, -5, 0}, {5, 5, 3});
  scene.parts.hulls.clear();
  for (WorldTriangle& t : scene.parts.triangles) std::swap(t.corners[0], t.corners[1]);
  Random random(1);
  EXPECT_NEAR(random_point(scene.bake(), random).value().z, 0, 0.02);
}

TEST(Bake, AFloorTooSmallToStandOnGivesNoPolygons) {
  for (Scene scene : {Scene(), Scene().floor(0.1)}) {
    const BakedNavmesh navmesh = scene.bake();
    Random random(1);
    EXPECT_EQ(navmesh.polygon_count(), 0);
    EXPECT_FALSE(random_point(navmesh, random));
    EXPECT_FALSE(navmesh.random_point(random, {}));
    EXPECT_EQ(route_on(navmesh, {}, {}).count, 0);
  }
}

TEST(Bake, ALevelIsCoarsenedOnRequest) {
  Scene scene = Scene().floor(10);
  scene.bake();
  EXPECT_THAT(scene.notes, IsEmpty());
  scene.settings.max_cells = 100;
  const BakedNavmesh navmesh = scene.bake();
  EXPECT_THAT(scene.notes, ::testing::ElementsAre(HasSubstr("widened")));
  EXPECT_THAT(navmesh.mesh.cell_size, ::testing::FloatNear(20.0F / 100, 0.01F));
  EXPECT_TRUE(route_on(navmesh, {-9, -9, 0}, {9, 9, 0}).complete);
}

TEST(Bake, EmptyGroundCostsFewPolygonsAndKeepsItsDetail) {
  for (const float half : {1000.0F, 9999.0F}) {
    // A hut with a door of 1 m, far from the middle.
    Scene scene = Scene().floor(half).box({500, 300, 0}, {504, 300.2, 3});
    scene.box({500, 304, 0}, {504, 304.2, 3}).box({504, 300, 0}, {504.2, 304.2, 3});
    scene.box({500, 300, 0}, {500.2, 301.5, 3}).box({500, 302.5, 0}, {500.2, 304, 3});
    const BakedNavmesh navmesh = scene.bake();
    EXPECT_THAT(scene.notes, IsEmpty());
    EXPECT_EQ(navmesh.cell_size, walker.radius / 2);
    EXPECT_LT(navmesh.polygon_count(), 1000);
    for (const Vec3 way : {Vec3{1, 1}, Vec3{1, -1}, Vec3{-1, 1}, Vec3{-1, -1}}) {
      const Route route = route_on(navmesh, way * (half - 1), {502, 302, 0});
      EXPECT_TRUE(route.complete);
      EXPECT_NEAR(route.length, distance(way * (half - 1), {502, 302, 0}), 8 + 0.002 * half);
    }
  }
}

TEST(Bake, TilesLeaveNoSeamInOpenFloor) {
  for (const float degrees : {0.0F, 20.0F}) {
    const SinCos yaw = sin_cos(degrees);
    Scene scene = Scene().floor(60);
    add_ramp(scene.parts, {{60, -60, 0}, {160, 60, 20}}, Rise::plus_x);
    const BakedNavmesh navmesh = scene.turn(yaw.sin, yaw.cos).bake();
    OwnFinder finder(navmesh.polygon_count());
    Random random(1);
    const auto point = [&] {
      const float x = random.between(-59, 159);
      return rotated({x, random.between(-59, 59), max(x - 60, 0) / 5}, yaw);
    };
    for (int i = 0; i < 500; ++i) {
      const Vec3 start = point();
      ASSERT_TRUE(finder.is_straight_walk(navmesh, start, point())) << degrees << " " << i;
    }
  }
}

TEST(Bake, RollingGroundIsFollowed) {
  const auto ground = [](double x, double y) {
    return WorldPoint{x, y, 6 * std::sin(x / 40) * std::cos(y / 50)};
  };
  Scene scene;
  for (int x = 0; x < 160; x += 5) {
    for (int y = 0; y < 160; y += 5) {
      for (const auto& corners : {std::array{ground(x, y), ground(x + 5, y), ground(x + 5, y + 5)},
                                  std::array{ground(x, y), ground(x + 5, y + 5), ground(x, y + 5)}})
        scene.parts.triangles.push_back({corners, 1});
    }
  }
  const BakedNavmesh navmesh = scene.bake();
  EXPECT_EQ(navmesh.regions.size(), 1);
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const Vec3 feet = to_local(ground(random.between(1, 159), random.between(1, 159)), {});
    const Vec3 found = navmesh.from_cells(navmesh.locate(navmesh.to_cells(feet)).value().point);
    ASSERT_LT(length(horizontal(found - feet)), 0.01);
    ASSERT_NEAR(found.z, feet.z, height_band(walker));
  }
}

TEST(Bake, EveryStoreyOfATowerIsJoined) {
  // More floors, and more height, than Recast holds at once.
  constexpr int storeys = 70;
  for (const float degrees : {0.0F, 30.0F}) {
    Scene scene;
    for (int storey = 0; storey < storeys; ++storey) {
      const double z = 2.5 * storey;
      const double side = storey % 2 == 0 ? 1 : -1;
      const WorldPoint low{-2 * side, 0.2 * side, z};
      const WorldPoint high{2 * side, 1.6 * side, z + 2.5};
      const WorldPoint a{low.x, high.y, z};
      const WorldPoint b{high.x, low.y, high.z};
      scene.parts.triangles.push_back({{low, b, high}, 1});
      scene.parts.triangles.push_back({{low, high, a}, 1});
      scene.box({std::min(-2 * side, -3.5 * side), -1.6, z - 0.1},
                {std::max(-2 * side, -3.5 * side), 1.6, z});
    }
    const SinCos yaw = sin_cos(degrees);
    const BakedNavmesh navmesh = scene.turn(yaw.sin, yaw.cos).bake();
    const Vec3 top = rotated({2.7F, 0, 2.5F * (storeys - 1)}, yaw);
    const Route route = route_on(navmesh, rotated({-2.7F, 0, 0}, yaw), top);
    EXPECT_TRUE(route.complete) << degrees;
    EXPECT_GT(route.length, 4 * (storeys - 1));
    EXPECT_THAT(scene.notes, IsEmpty());
  }
}

TEST(Bake, ALevelOfMorePolygonsThanDetourHoldsIsWhole) {
  Scene scene = Scene().box({0, 0, 0}, {144, 144, 0});
  for (int x = 1; x < 96; ++x) {
    for (int y = 1; y < 96; ++y) scene.box({1.5 * x, 1.5 * y, 0}, {1.5 * x, 1.5 * y + 0.01, 1});
  }
  const BakedNavmesh navmesh = scene.bake();
  EXPECT_GT(navmesh.polygon_count(), max_detour_polygons);
  const Route route = route_on(navmesh, {0.75F, 0.75F, 0}, {143.25F, 143.25F, 0});
  EXPECT_TRUE(route.complete);
  EXPECT_LT(route.length, 1.2 * std::numbers::sqrt2 * 142.5);
}

TEST(Bake, ALevelOverTheBudgetIsRefusedByItsKeys) {
  Scene scene = Scene().floor(6000).turn(0.6, 0.8);
  scene.settings.cell_size = 0.01F;
  EXPECT_THAT(error_of([&] { scene.bake(); }), HasSubstr("`cell_size`, or `min` and `max`"));
}

TEST(Bake, AChosenCropIsKept) {
  Scene scene = Scene().floor(50);
  scene.settings.crop = Bounds{{0, 0, -5}, {10, 10, 5}};
  const Route route = route_on(scene.bake(), {5, 5, 0}, {20, 5, 0});
  EXPECT_THAT(scene.notes, IsEmpty());
  EXPECT_FALSE(route.complete);
  EXPECT_NEAR(route.corners.at(0).x, 10, 0.4);
}

}  // namespace
}  // namespace fpssim::testing
