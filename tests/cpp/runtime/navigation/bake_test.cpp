#include <gmock/gmock.h>

#include <numbers>

#include "runtime/math/functions.hpp"
#include "runtime/navigation/scene.hpp"

namespace fpssim::testing {
namespace {

using ::testing::Contains;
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

TEST(Bake, ALevelALittleTooLargeIsCoarsened) {
  Scene scene = Scene().floor(10);
  scene.bake();
  EXPECT_THAT(scene.notes, IsEmpty());
  scene.settings.max_cells = 100;
  const BakedNavmesh navmesh = scene.bake();
  EXPECT_THAT(scene.notes, ::testing::ElementsAre(HasSubstr("widened")));
  EXPECT_THAT(navmesh.mesh.cell_size, ::testing::FloatNear(20.0F / 100, 0.01F));
  EXPECT_TRUE(route_on(navmesh, {-9, -9, 0}, {9, 9, 0}).complete);
}

TEST(Bake, AVastLevelIsCroppedRoundItsSpawns) {
  Scene scene = Scene().floor(1000).box({-9, -9, 3000}, {9, 9, 3001});
  scene.settings.max_cells = 200;
  scene.spawns = {{500, 300, 0}, {510, 305, 0}};
  const BakedNavmesh navmesh = scene.bake();
  EXPECT_THAT(scene.notes, Contains(HasSubstr("round the spawn points")));
  EXPECT_EQ(navmesh.mesh.cell_size, walker.radius / 2);
  EXPECT_TRUE(route_on(navmesh, scene.spawns[0], scene.spawns[1]).complete);
  EXPECT_FALSE(route_on(navmesh, scene.spawns[0], {}).complete);

  scene.spawns.push_back({-500, 0, 0});
  EXPECT_TRUE(route_on(scene.bake(), scene.spawns[0], scene.spawns[2]).complete);
}

TEST(Bake, ALevelOfTooManyPolygonsIsCutDown) {
  Scene scene = Scene().box({0, 0, 0}, {135, 135, 0});
  for (int x = 1; x < 90; ++x) {
    for (int y = 1; y < 90; ++y) scene.box({1.5 * x, 1.5 * y, 0}, {1.5 * x, 1.5 * y + 0.01, 1});
  }
  scene.settings.cell_size = 0.15F;
  scene.spawns = {{0.75F, 0.75F, 0}, {30.75F, 30.75F, 0}};
  EXPECT_TRUE(route_on(scene.bake(), scene.spawns[0], scene.spawns[1]).complete);
  EXPECT_THAT(scene.notes, ::testing::ElementsAre(HasSubstr("limit of 32767 polygons"),
                                                  HasSubstr("round the spawn points")));
}

TEST(Bake, ATallLevelKeepsItsHighestFloor) {
  Scene scene = Scene().floor(3).box({-3, -3, 199}, {3, 3, 200});
  const Route route = route_on(scene.bake(), {0, 0, 200}, {9, 0, 200});
  EXPECT_THAT(scene.notes, Contains(HasSubstr("so tall")));
  EXPECT_NEAR(route.corners.at(0).z, 200, 0.05);
}

TEST(Bake, AChosenCropIsKept) {
  Scene scene = Scene().floor(50);
  scene.settings.crop = Bounds{{0, 0, -5}, {10, 10, 5}};
  const Route route = route_on(scene.bake(), {5, 5, 0}, {20, 5, 0});
  EXPECT_THAT(scene.notes, IsEmpty());
  EXPECT_FALSE(route.complete);
  EXPECT_NEAR(route.corners.at(0).x, 10, 0.4);
}

TEST(Bake, MoreCellsThanAreExactAreGivenWithAWarning) {
  Scene scene = Scene().box({0, 0, -1}, {400, 2, 0});
  scene.settings.max_cells = 3000;
  EXPECT_TRUE(route_on(scene.bake(), {1, 1, 0}, {399, 1, 0}).complete);
  EXPECT_THAT(scene.notes, ::testing::ElementsAre(HasSubstr("one CPU architecture")));
}

}  // namespace
}  // namespace fpssim::testing
