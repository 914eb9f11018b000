// Places where character controllers are known to stick, shake, sink or climb.
#include <gmock/gmock.h>

#include "support/walker.hpp"

namespace fpssim::testing {
namespace {

std::vector<Trial> all_trials() {
  std::vector<Trial> trials;
  for (const int rate : {30, 60, 240}) {
    for (const double turn : {0.0, 45.0, 200.7}) {
      trials.push_back({rate, turn, 0.3, 1.75});
      trials.push_back({rate, turn, 0.15, 1.3});
      trials.push_back({rate, turn, 0.5, 1.9});
    }
  }
  return trials;
}

// Runs a check at every tick rate, level rotation and capsule size, up to the first failure.
template <class Check>
void sweep(Check check) {
  for (const Trial& trial : all_trials()) {
    SCOPED_TRACE(written(trial));
    check(trial);
    if (::testing::Test::HasFailure()) return;
  }
}

// The same for each of some values, at each of three speeds.
template <class Check>
void sweep(std::initializer_list<double> values, Check check) {
  sweep([&](const Trial& trial) {
    for (const double value : values) {
      for (const fps_input& input : {creeping, walking, running}) {
        if (::testing::Test::HasFailure()) return;
        SCOPED_TRACE(written(value) + (input.run ? ", running " : ", ") + written(input.forward));
        check(trial, value, input);
      }
    }
  });
}

double speed_of(const fps_input& input) { return (input.run != 0 ? 8.0 : 4.0) * input.forward; }

// The extremes of a stretch of ticks.
struct Course {
  double highest = -1e9;
  double lowest = 1e9;
  double slowest = 1e9;  // horizontally
  double fastest = 0;
  double longest_move = 0;
  double least_normal_z = 1;
  bool always_stood = true;
};

Course follow(Walker& walker, double seconds, fps_input input, double heading = 0) {
  Course course;
  for (int i = 0; i < walker.ticks(seconds); ++i) {
    walker.tick(input, heading);
    const fps_actor& self = walker.self();
    course.highest = std::max(course.highest, walker.at().z);
    course.lowest = std::min(course.lowest, walker.at().z);
    course.slowest = std::min(course.slowest, flat_norm(walker.pace()));
    course.fastest = std::max(course.fastest, flat_norm(walker.pace()));
    course.longest_move = std::max(course.longest_move, norm(walker.moved()));
    course.least_normal_z = std::min<double>(course.least_normal_z, self.ground_normal[2]);
    course.always_stood &= self.grounded != 0 && self.sliding == 0;
  }
  return course;
}

double highest_while_hopping(Walker& walker, double seconds, fps_input input, double heading) {
  double highest = 0;
  for (int i = 0; i < walker.ticks(seconds); ++i) {
    input.jump = i % 2;
    walker.tick(input, heading);
    highest = std::max(highest, walker.at().z);
  }
  return highest;
}

// A floor of separate one-metre quads, each with a diagonal.
Stage tiles() {
  Stage stage;
  for (int i = 0; i < 100; ++i) {
    const Point p{i % 10 - 1.0, std::floor(i / 10.0) - 1, 0};
    stage.quad(p, p + Point{1, 0, 0}, p + Point{1, 1, 0}, p + Point{0, 1, 0});
  }
  return stage;
}

// Sixty steps of 0.18 by 0.28 m, rising along +x from x = 0.
Stage staircase() {
  Stage stage = Stage().floor().box({60 * 0.28, -40, 0}, {30, 40, 60 * 0.18});
  for (int i = 0; i < 60; ++i) {
    stage.box({i * 0.28, -40, 0}, {(i + 1) * 0.28, 40, (i + 1) * 0.18});
  }
  return stage;
}

TEST(Cases, RestsInCornersAndBacksOut) {
  sweep({30, 90, 120}, [](const Trial& trial, double angle, const fps_input& input) {
    const Stage corner = Stage()
                             .floor()
                             .wall({}, turned({-20, 0, 0}, angle / 2))
                             .wall({}, turned({-20, 0, 0}, -angle / 2));
    const double deepest = -trial.radius / sine(angle / 2);
    for (const double heading : {0, 12, -15}) {
      Walker walker(corner, trial, {{deepest - 0.3, 0, 0}});
      walker.hold(4, input, heading);
      EXPECT_LT(follow(walker, 1, input, heading).longest_move, 1e-4);
      EXPECT_NEAR(walker.at().x, deepest, 0.005);
      walker.hold(0.1, walking, 180);
      EXPECT_NEAR(walker.velocity().x, -2.5, 0.025);
    }
  });
}

TEST(Cases, DoesNotEnterAGapJustTooNarrowAndCanJumpThere) {
  sweep({0, 10}, [](const Trial& trial, double heading, fps_input input) {
    const double half = trial.radius - 0.01;
    const Stage gap = Stage().floor().box({0, half, 0}, {3, 5, 5}).box({0, -5, 0}, {3, -half, 5});
    Walker walker(gap, trial, {{-0.4, 0, 0}});
    EXPECT_TRUE(follow(walker, 2, input, heading).always_stood);
    input.jump = 1;
    EXPECT_NEAR(follow(walker, 1, input, heading).highest, 1.224, 0.012);
    EXPECT_TRUE(follow(walker, 0.5, input, heading).always_stood);
    EXPECT_NEAR(walker.at().x, -std::sqrt(trial.radius * trial.radius - half * half), 0.002);
  });
}

TEST(Cases, PassesAGapThatFitsButForRounding) {
  sweep([](const Trial& trial) {
    const double r = trial.radius;
    const Stage gap =
        Stage().floor().wall({-5, r, 0}, {9, r, 0}).wall({0, 2e-6 - r, 0}, {0, -5, 0});
    Walker walker(gap, trial, {{-1, 0, 0}});
    walker.hold(1.5, walking);
    EXPECT_GT(walker.at().x, 2);
  });
}

TEST(Cases, StopsUnderAClosingCeiling) {
  sweep({0, 30}, [](const Trial& trial, double heading, const fps_input& input) {
    const double stop = -(trial.height - trial.radius + trial.radius / cosine(15)) / tangent(15);
    Walker walker(Stage().floor().slope(165), trial, {{stop - 0.3, 0, 0}});
    const Course course = follow(walker, 2, input, heading);
    EXPECT_GT(course.lowest, -1e-3);
    EXPECT_TRUE(course.always_stood);
    EXPECT_NEAR(walker.at().x, stop, 0.005);
    EXPECT_NEAR(walker.pace().y, speed_of(input) * sine(heading), 0.01 * speed_of(input));
  });
}

TEST(Cases, RestsInASteepPitAndCanJumpThere) {
  Stage pit;
  const Point rim{2 * 8 / tangent(70), 0, 8};
  for (const double angle : {0, 120, 240}) {
    pit.facets.push_back({Point{}, turned(rim, angle), turned(rim, angle + 120)});
  }
  sweep([&](const Trial& trial) {
    for (const Point& start : {Point{0, 0, 5}, Point{0.9, 0.3, 6}, Point{-1, 0.6, 6}}) {
      Walker walker(pit, trial, {start});
      walker.hold(3);
      const Course course = follow(walker, 1, {});
      EXPECT_LT(course.longest_move, 1e-4);
      EXPECT_TRUE(course.always_stood);
      EXPECT_NEAR(walker.at().z, trial.radius / cosine(70) - trial.radius, 0.005);
      EXPECT_NEAR(jump_height(walker), 1.224, 0.012);
    }
  });
}

TEST(Cases, SlidesSteadilyAlongPiecedAndTiltedWalls) {
  Stage pieced = Stage().floor();
  for (int i = -2; i < 40; ++i) pieced.wall({0.5 * i, 0, 0}, {0.5 * (i + 1), 0, 0});
  const auto tilted = [](double lean) {
    return Stage().floor().quad({-1, 0, 0}, {20, 0, 0}, {20, 5 * lean, 5}, {-1, 5 * lean, 5});
  };
  sweep({5, 15, 30}, [&](const Trial& trial, double heading, const fps_input& input) {
    for (const Stage& stage : {pieced, tilted(1e-6), tilted(-1e-6)}) {
      Walker walker(stage, trial, {{0, -trial.radius, 0}});
      walker.hold(1.5, input, heading);
      const Course course = follow(walker, 0.5, input, heading);
      const double speed = speed_of(input) * cosine(heading);
      EXPECT_NEAR(course.slowest, speed, 0.01 * speed);
      EXPECT_NEAR(course.fastest, speed, 0.01 * speed);
      EXPECT_TRUE(course.always_stood);
    }
  });
}

TEST(Cases, DoesNotFeelSeamsInTheFloor) {
  const Stage stage = tiles();
  sweep({0, 45, 63}, [&](const Trial& trial, double heading, const fps_input& input) {
    Walker walker(stage, trial);
    walker.hold(0.4, input, heading);
    const Course course = follow(walker, 0.6, input, heading);
    EXPECT_EQ(course.least_normal_z, 1);
    EXPECT_LT(course.highest - course.lowest, 1e-6);
    EXPECT_LT(course.fastest - course.slowest, 1e-3);
  });
}

TEST(Cases, LandsOnSharedEdgesAndVertices) {
  sweep([](const Trial& trial) {
    Walker walker(tiles(), trial);
    for (const Point& spot : {Point{1, 1, 0}, Point{1, 1.5, 0}, Point{1.5, 1.5, 0}}) {
      for (const double speed : {0, 30, 900}) {
        ASSERT_TRUE(walker.place(spot + Point{0, 0, 2}, {0, 0, -speed}));
        walker.hold(0.6);
        EXPECT_TRUE(walker.self().grounded);
        EXPECT_LT(norm(walker.at() - spot), 3e-4);
      }
    }
  });
}

TEST(Cases, CannotHopUpSteepSlopes) {
  sweep({55, 70}, [](const Trial& trial, double angle, const fps_input& input) {
    for (const double heading : {0, 15}) {
      Walker walker(Stage().floor().slope(angle), trial, {{-1, -20, 0}});
      EXPECT_NEAR(highest_while_hopping(walker, 20, input, heading), 1.224, 0.012);
    }
  });
}

TEST(Cases, ClimbsARampOf49DegreesButNot51) {
  sweep({0, 30, 60}, [](const Trial& trial, double heading, const fps_input& input) {
    Walker gentle(Stage().floor().slope(49), trial, {{-0.3, 0, 0}});
    EXPECT_TRUE(follow(gentle, 4, input, heading).always_stood);
    EXPECT_GT(gentle.at().z, speed_of(input));
    Walker steep(Stage().floor().slope(51), trial, {{-0.3, 0, 0}});
    const Course course = follow(steep, 4, input, heading);
    EXPECT_LT(course.highest, 0.002);
    EXPECT_TRUE(course.always_stood);
  });
}

TEST(Cases, TheStepLimitHoldsAtAnyHeadingAndSpeed) {
  sweep({0, 15, 30, 45, 60, 75}, [](const Trial& trial, double heading, const fps_input& input) {
    const double seconds = 0.5 + 1.2 / (speed_of(input) * cosine(heading));
    const auto highest = [&](double height) {
      Walker walker(Stage().floor().box({0, -40, 0}, {40, 40, height}), trial, {{-0.55, 0, 0}});
      const Course course = follow(walker, seconds, input, heading);
      EXPECT_TRUE(course.always_stood);
      EXPECT_LT(course.fastest, 1.01 * speed_of(input));
      return course.highest;
    };
    EXPECT_NEAR(highest(0.29), 0.29, 0.001);
    EXPECT_NEAR(highest(0.32), 0, 0.001);
  });
}

TEST(Cases, TheStepLimitHoldsWhenTheTopFallsAway) {
  sweep({10, 25}, [](const Trial& trial, double angle, const fps_input& input) {
    const auto crosses = [&](double height) {
      const Stage stage =
          Stage().floor().wall({0, -40, 0}, {0, 40, 0}, height).slope(-angle, {0, 0, height}, 1);
      Walker walker(stage, trial, {{-0.55, 0, 0}});
      return follow(walker, 0.5 + 2 / speed_of(input), input, 0).highest > 0.2;
    };
    EXPECT_TRUE(crosses(0.29));
    EXPECT_FALSE(crosses(0.32));
  });
}

TEST(Cases, TheStepLimitHoldsWhenTheRiserLeans) {
  sweep({55, 70, 80, 88}, [](const Trial& trial, double angle, const fps_input& input) {
    const auto highest = [&](double height, double heading) {
      const Stage stage = Stage()
                              .floor()
                              .slope(angle, {}, height / sine(angle))
                              .slope(0, {height / tangent(angle), 0, height});
      Walker walker(stage, trial, {{-0.55, 0, 0}});
      return follow(walker, 0.5 + 2 / speed_of(input), input, heading).highest;
    };
    for (const double heading : {0, 50}) {
      EXPECT_NEAR(highest(0.29, heading), 0.29, 0.001);
      EXPECT_NEAR(highest(0.32, heading), 0, 0.001);
    }
  });
}

TEST(Cases, ClimbsStairsAtTheWishedSpeed) {
  const Stage stage = staircase();
  sweep({0, 25, 50, 75}, [&](const Trial& trial, double heading, const fps_input& input) {
    Walker walker(stage, trial, {{-0.5, 0, 0}});
    const Course course = follow(walker, 2, input, heading);
    EXPECT_TRUE(course.always_stood);
    EXPECT_LT(course.fastest, 1.01 * speed_of(input));
    const double speed = speed_of(input);
    EXPECT_GT(walker.at().x + 0.5, 0.98 * (2 * speed - speed * speed / 50) * cosine(heading));
  });
}

TEST(Cases, ClimbsStairsBesideAWall) {
  const Stage stage = staircase().wall({-5, 0, 0}, {30, 0, 0}, 20);
  sweep({0, 10, 45}, [&](const Trial& trial, double heading, const fps_input& input) {
    Walker walker(stage, trial, {{-0.5, -trial.radius, 0}});
    EXPECT_TRUE(follow(walker, 1.5, input, heading).always_stood);
    const Course course = follow(walker, 0.5, input, heading);
    EXPECT_GT(course.slowest, 0.95 * speed_of(input) * cosine(heading));
    EXPECT_LT(course.fastest, 1.01 * speed_of(input));
  });
}

TEST(Cases, StaysGroundedDownStairs) {
  const Stage stage = staircase();
  sweep({180, 150, 110}, [&](const Trial& trial, double heading, const fps_input& input) {
    Walker walker(stage, trial, {{59 * 0.28, 0, 60 * 0.18}});
    const Course course = follow(walker, 3, input, heading);
    EXPECT_TRUE(course.always_stood);
    EXPECT_LT(course.fastest, 1.01 * speed_of(input));
    EXPECT_LT(walker.at().z, 60 * 0.18 - 0.1);
  });
}

TEST(Cases, StepsUpWithLittleHeadroom) {
  sweep({0, 40}, [](const Trial& trial, double heading, const fps_input& input) {
    const Stage stage = Stage()
                            .floor()
                            .box({0, -40, 0}, {40, 40, 0.1})
                            .box({-5, -40, trial.height + 0.15}, {40, 40, 5});
    Walker walker(stage, trial, {{-0.5, 0, 0}});
    walker.hold(3, input, heading);
    EXPECT_NEAR(walker.at().z, 0.1, 1e-3);
  });
}

TEST(Cases, ACeilingEndsAJumpAtTheTouch) {
  sweep([](const Trial& trial) {
    for (fps_input input : {fps_input{}, running}) {
      Walker walker(Stage().floor().box({-20, -20, 2}, {20, 20, 3}), trial);
      input.jump = 1;
      const double room = 2 - trial.height;
      const double touch = (6 - std::sqrt(36 - 2 * 14.7 * room)) / 14.7;
      const Course course = follow(walker, touch + 0.5 / trial.rate, input);
      EXPECT_LT(course.highest, room + 1e-3);
      EXPECT_GT(course.highest, room - 0.01);
      EXPECT_LE(walker.velocity().z, 0);
    }
  });
}

TEST(Cases, StaysCrouchedUntilClearOfATunnel) {
  sweep({0, 30}, [](const Trial& trial, double heading, const fps_input& input) {
    Walker walker(Stage().floor().box({0, -20, 1.2}, {1, 20, 3}), trial, {{-0.6, 0, 0}});
    walker.hold(0.5, {.forward = 1, .crouch = 1});
    for (int i = 0; i < walker.ticks(10) && walker.at().x < 1.8; ++i) {
      const double x = walker.at().x;
      walker.tick(input, heading);
      if (x < 1 + 0.9 * trial.radius) {
        ASSERT_TRUE(walker.self().crouched) << x;
      }
    }
    EXPECT_FALSE(walker.self().crouched);
  });
}

TEST(Cases, AThinWallStopsABodyAt500MetresASecond) {
  sweep([](const Trial& trial) {
    Walker walker(Stage().floor().wall({0, -600, 0}, {0, 600, 0}, 20), trial, {{-5, 0, 0}});
    for (const double heading : {0, 30, 70}) {
      for (const double height : {0, 5}) {
        ASSERT_TRUE(walker.place({-3, 0, height}, turned({500, 0, 0}, heading)));
        walker.hold(0.1);
        EXPECT_NEAR(walker.at().x, -trial.radius, 0.01) << heading << ", " << height;
      }
    }
  });
}

}  // namespace
}  // namespace fpssim::testing
