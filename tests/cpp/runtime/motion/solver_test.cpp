// The solver's own keys, placement, and the property test.
#include <gmock/gmock.h>

#include "runtime/motion/stress/stress.hpp"
#include "support/levels.hpp"
#include "support/walker.hpp"

namespace fpssim::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

// One tick at 45 degrees toward a wall, which begins `gap` away.
Point glance(double gap, const std::string& keys) {
  const Stage stage = Stage().floor().wall({-5, 0.3 + gap, 0}, {5, 0.3 + gap, 0});
  Walker walker(stage, {}, {{}, R"("acceleration":1e6)" + keys});
  walker.tick(walking, 45);
  EXPECT_LT(walker.at().y, gap + 1e-3);
  return walker.at();
}

const double full_glance = 4 * cosine(45) / 60;

TEST(Solver, OutOfRoundsItKeepsTheLastGoodPosition) {
  EXPECT_NEAR(glance(0.01, "").x, full_glance, 1e-4);
  EXPECT_NEAR(glance(0.01, R"(,"collision_iterations":1)").x, 0.01, 1e-4);
}

TEST(Solver, AboveHeavyContactsThereIsOneRound) {
  EXPECT_NEAR(glance(0.01, R"(,"heavy_contacts":1)").x, full_glance, 1e-4);
  EXPECT_NEAR(glance(0.01, R"(,"heavy_contacts":0)").x, 0.01, 1e-4);
}

TEST(Solver, ADroppedContactCostsARoundButStillBlocks) {
  EXPECT_NEAR(glance(1e-4, R"(,"collision_iterations":1,"max_contacts":2)").x, full_glance, 1e-4);
  EXPECT_NEAR(glance(1e-4, R"(,"collision_iterations":1,"max_contacts":1)").x, 0, 1e-3);
  EXPECT_NEAR(glance(1e-4, R"(,"max_contacts":1)").x, full_glance, 1e-4);
}

TEST(Solver, SubStepsMakeALongTickEqualShortOnes) {
  const auto height_after_a_bump = [](int rate, const std::string& keys) {
    Walker walker(Stage().floor().box({-5, -5, 1.8}, {5, 5, 3}), {rate}, {{}, keys});
    walker.hold(1.0 / 15, jumping);
    return walker.at().z;
  };
  EXPECT_NEAR(height_after_a_bump(30, ""), height_after_a_bump(60, ""), 1e-5);
  EXPECT_NEAR(height_after_a_bump(30, R"("min_update_rate":240)"), height_after_a_bump(240, ""),
              1e-5);
  EXPECT_GT(height_after_a_bump(30, R"("min_update_rate":30)"), height_after_a_bump(30, "") + 5e-3);
}

TEST(Placement, ABodySlightlyInsideIsEasedOut) {
  const Stage corner = Stage().floor().box({0, -5, 0}, {1, 5, 3}).wall({-5, 0, 0}, {0, 0, 0});
  for (const double turn : {0, 37}) {
    Walker walker(corner, {60, turn}, {{-0.25, -0.2, -0.04}});
    EXPECT_LT(norm(walker.at() - Point{-0.3, -0.3, 0}), 1e-3);
    EXPECT_TRUE(walker.self().grounded);
    walker.tick();
    EXPECT_LT(norm(walker.moved()), 1e-4);
  }
}

TEST(Placement, BuriedOrCrampedIsAnErrorThatNamesTheActor) {
  const auto expect_refusal = [](const Stage& stage, const char* reason) {
    EXPECT_THAT([&] { Walker(stage, {}, {.keys = R"("name":"ida")"}); },
                ThrowsMessage<std::runtime_error>(AllOf(HasSubstr("ida"), HasSubstr(reason))));
  };
  expect_refusal(Stage().floor().box({-3, -3, 0}, {3, 3, 3}), "buried");
  expect_refusal(Stage().floor().box({-3, -3, 1.5}, {3, 3, 3}), "no room");
  expect_refusal(Stage().floor().box({0.25, -3, 0}, {1, 3, 3}).box({-1, -3, 0}, {-0.25, 3, 3}),
                 "no room");
}

TEST(Placement, ARefusedTeleportChangesNothing) {
  Walker walker(Stage().floor().box({2, -3, 0}, {8, 3, 3}), {});
  const uint64_t hash = fps_world_hash(walker.world());
  EXPECT_FALSE(walker.place({5, 0, 0}));
  EXPECT_EQ(fps_world_hash(walker.world()), hash);
}

void expect_no_faults(const StressReport& report) {
  EXPECT_THAT(report.faults, IsEmpty()) << "scripts/stress LEVEL --trace EPISODE shows one";
  EXPECT_GT(report.grounded_ticks, report.ticks / 2);
}

TEST(AlwaysTrue, InClutteredLevels) {
  StressReport report;
  stress_clutter(cluttered_level, 0, 300'000, report);
  expect_no_faults(report);
}

TEST(AlwaysTrue, AmongLaddersWaterPropsAndPlatforms) {
  StressReport report;
  stress_clutter(furnished_level, 0, 75'000, report);
  expect_no_faults(report);
  for (const uint64_t ticks : {report.climbing_ticks, report.swimming_ticks, report.jostled_ticks})
    EXPECT_GT(ticks, report.ticks / 50);
}

// Each happens about once in ten million ticks: a body that stuck in a curved crease or at the top
// of a ladder, or shook in a corner.
TEST(AlwaysTrue, InRareCorners) {
  StressReport report;
  for (const uint64_t episode : {210798002, 210848004, 211068016, 211366011})
    stress(cluttered_level(episode / episodes_per_clutter), episode, 1, report);
  for (const uint64_t episode : {210084024, 210225020})
    stress(furnished_level(episode / episodes_per_clutter), episode, 1, report);
  expect_no_faults(report);
}

TEST(AlwaysTrue, InARealLevel) {
  const std::string path = outside_level("obj/dungeon.obj");
  if (path.empty()) GTEST_SKIP() << "dungeon.obj is missing";
  StressReport report;
  stress(level_from_file(path, std::nullopt), 0, 100'000, report);
  expect_no_faults(report);
}

}  // namespace
}  // namespace fpssim::testing
