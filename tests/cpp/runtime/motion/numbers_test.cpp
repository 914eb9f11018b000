// The documented speeds, heights and limits, and the effect of each key, at three tick rates.
#include <gmock/gmock.h>

#include "support/walker.hpp"

namespace fpssim::testing {
namespace {

class Numbers : public ::testing::TestWithParam<int> {
 protected:
  static Trial trial() { return {GetParam()}; }
  static Walker on_floor(const std::string& movement = "", const std::string& body = "") {
    return {Stage().floor(), trial(), {{}, movement, body}};
  }
  // At rest, 20 m up a slope that rises along +x.
  static Walker on_slope(double degrees, const std::string& movement = "") {
    const Point feet{20 * cosine(degrees), 0, 20 * sine(degrees) + 0.3 / cosine(degrees) - 0.3};
    return {Stage().slope(degrees), trial(), {feet, movement}};
  }
  static double pace_after(Walker walker, double seconds, fps_input input, double heading = 0) {
    walker.hold(seconds, input, heading);
    return norm(walker.pace());
  }
  static bool passes(const Stage& stage, const std::string& movement = "",
                     const std::string& body = "") {
    Walker walker(stage, trial(), {{}, movement, body});
    walker.hold(2, walking);
    return walker.at().x > 2;
  }
  static Stage ledge(double height, unsigned layers = 1) {
    return Stage().floor().box({1, -20, 0}, {20, 20, height}, layers);
  }
};

INSTANTIATE_TEST_SUITE_P(Hertz, Numbers, ::testing::Values(30, 60, 240),
                         ::testing::PrintToStringParamName());

TEST_P(Numbers, WalksRunsAndCrouchesAtItsSpeeds) {
  const fps_input sneaking{.forward = 1, .run = 1, .crouch = 1};
  EXPECT_NEAR(pace_after(on_floor(), 1, walking), 4, 2e-3);
  EXPECT_NEAR(pace_after(on_floor(), 1, running), 8, 2e-3);
  EXPECT_NEAR(pace_after(on_floor(), 1, sneaking), 2, 2e-3);
  EXPECT_NEAR(pace_after(on_floor(R"("walk_speed":1.5)"), 1, walking), 1.5, 2e-3);
  EXPECT_NEAR(pace_after(on_floor(R"("run_speed":20)"), 1, running), 20, 2e-3);
  EXPECT_NEAR(pace_after(on_floor(R"("crouch_speed":3)"), 1, sneaking), 3, 2e-3);
}

TEST_P(Numbers, DiagonalsAreNoFaster) {
  Walker walker = on_floor();
  walker.hold(1, {.forward = 1, .right = 1});
  EXPECT_NEAR(walker.pace().x, 4 * cosine(45), 2e-3);
  EXPECT_NEAR(walker.pace().y, -4 * cosine(45), 2e-3);
}

TEST_P(Numbers, SpeedIsHeldAlongSlopes) {
  for (const double degrees : {10, 30, 49}) {
    for (const double heading : {0, 40, 90, 150, 180}) {
      EXPECT_NEAR(pace_after(on_slope(degrees), 1, walking, heading), 4, 0.02)
          << degrees << " at " << heading;
    }
  }
}

TEST_P(Numbers, AcceleratesOnTheGroundAndInTheAir) {
  const auto check = [](const std::string& keys, double height, double acceleration) {
    Walker walker(Stage().floor(), trial(), {{0, 0, height}, keys});
    walker.hold(0.1, walking);
    EXPECT_NEAR(walker.velocity().x, acceleration * 0.1, 1e-4);
    EXPECT_NEAR(walker.at().x, acceleration * 0.005, 1e-4);
  };
  check("", 0, 25);
  check("", 5, 10);
  check(R"("acceleration":7)", 0, 7);
  check(R"("air_acceleration":2)", 5, 2);
}

TEST_P(Numbers, DampingDecaysTheVelocity) {
  const auto check = [](const std::string& keys, double height, double damping) {
    Walker walker = on_floor(keys);
    ASSERT_TRUE(walker.place({0, 0, height}, {4, 0, 0}));
    walker.hold(0.1);
    EXPECT_NEAR(walker.velocity().x, 4 * std::exp(-damping * 0.1), 1e-4);
    EXPECT_NEAR(walker.at().x, 4 * (1 - std::exp(-damping * 0.1)) / damping, 1e-4);
  };
  check("", 0, 25);
  check("", 5, 0.05);
  check(R"("damping":3)", 0, 3);
  check(R"("air_damping":2)", 5, 2);
}

TEST_P(Numbers, StopsDeadBelowTwoCentimetresASecond) {
  Walker walker = on_floor();
  walker.hold(1, walking);
  walker.hold(0.2);
  EXPECT_GT(walker.velocity().x, 0.02);
  walker.hold(1.0 / 30);
  EXPECT_EQ(norm(walker.velocity()), 0);
}

TEST_P(Numbers, JumpsToItsApexOncePerPress) {
  const auto check = [](const std::string& keys, double apex) {
    Walker walker = on_floor(keys);
    EXPECT_NEAR(jump_height(walker), apex, 0.01 * apex);
    walker.hold(1, jumping);
    EXPECT_NEAR(jump_height(walker), 0, 1e-4);
    EXPECT_TRUE(walker.self().grounded);
  };
  check("", 1.224);
  check(R"("jump_speed":3)", 0.306);
  check(R"("gravity_multiplier":1)", 1.837);
}

TEST_P(Numbers, CannotJumpInTheAir) {
  Walker walker(Stage().floor(), trial(), {{0, 0, 20}});
  walker.hold(1, jumping);
  EXPECT_NEAR(walker.at().z, 20 - 14.7 / 2, 1e-3);
}

TEST_P(Numbers, StepsUpToItsLimit) {
  EXPECT_TRUE(passes(ledge(0.3)));
  EXPECT_FALSE(passes(ledge(0.303)));
  EXPECT_TRUE(passes(ledge(0.6), R"("max_step_height":0.6)"));
  EXPECT_FALSE(passes(ledge(0.61), R"("max_step_height":0.6)"));
  EXPECT_FALSE(passes(ledge(0.11), R"("max_step_height":0.1)"));
}

TEST_P(Numbers, WithoutAutoStepOnlyTheLowestLedgesAreRiddenOver) {
  EXPECT_TRUE(passes(ledge(0.045), R"("auto_step":false)"));
  EXPECT_FALSE(passes(ledge(0.06), R"("auto_step":false)"));
  EXPECT_TRUE(passes(ledge(0.06), R"("auto_step":false,"min_step_height":0.1)"));
}

TEST_P(Numbers, DoesNotStepOntoASteepTop) {
  const auto topped = [](double degrees) {
    return Stage().floor().wall({1, -20, 0}, {1, 20, 0}, 0.2).slope(degrees, {1, 0, 0.2});
  };
  EXPECT_TRUE(passes(topped(28)));
  EXPECT_FALSE(passes(topped(32)));
  EXPECT_TRUE(passes(topped(32), R"("step_cancel_angle":40)"));
}

TEST_P(Numbers, SlideSpeedIsLinearInTheAngle) {
  EXPECT_EQ(pace_after(on_slope(49.5), 1, {}), 0);
  for (const double degrees : {50.5, 55.0, 60.0, 64.5}) {
    const double speed = 1 + 4 * (degrees - 50) / 15;
    for (const fps_input& input : {fps_input{}, running, jumping}) {
      Walker walker = on_slope(degrees);
      walker.hold(1, input);
      EXPECT_TRUE(walker.self().sliding);
      EXPECT_NEAR(walker.pace().z, -speed * sine(degrees), 0.01 * speed) << degrees;
    }
  }
}

TEST_P(Numbers, SlideKeysMoveTheLine) {
  EXPECT_NEAR(pace_after(on_slope(55, R"("min_slide_speed":2)"), 1, {}), 3, 0.03);
  EXPECT_NEAR(pace_after(on_slope(55, R"("max_slide_speed":10)"), 1, {}), 4, 0.04);
  EXPECT_NEAR(pace_after(on_slope(55, R"("max_static_angle":45)"), 1, {}), 3, 0.03);
  EXPECT_NEAR(pace_after(on_slope(55, R"("max_slope_angle":60)"), 1, {}), 3, 0.03);
}

TEST_P(Numbers, FallsFreelyDownAWall) {
  Walker walker = on_slope(70);
  walker.hold(1);
  EXPECT_FALSE(walker.self().grounded);
  EXPECT_NEAR(norm(walker.velocity()), 14.7 * sine(70), 0.14);
}

TEST_P(Numbers, FrictionHoldsUpToItsTangent) {
  EXPECT_EQ(pace_after(on_slope(63, R"("slope_sliding":false)"), 1, {}), 0);
  EXPECT_NEAR(pace_after(on_slope(63, R"("slope_sliding":false)"), 1, walking), 4, 0.04);
  EXPECT_GT(pace_after(on_slope(64, R"("slope_sliding":false)"), 1, {}), 0.1);
  EXPECT_EQ(pace_after(on_slope(26, R"("friction":0.5)"), 1, {}), 0);
  Walker walker = on_slope(40, R"("friction":0.5)");
  walker.hold(1);
  EXPECT_NEAR(norm(walker.velocity()), 14.7 * (sine(40) - 0.5 * cosine(40)), 0.04);
}

TEST_P(Numbers, KeepsToTheGroundOverACrestButNotOffACliff) {
  const auto stays_grounded = [](const Stage& stage) {
    Walker walker(stage, trial(), {{2, 0, 0}});
    bool grounded = true;
    for (int i = 0; i < walker.ticks(1); ++i) {
      walker.tick(running, 180);
      grounded &= walker.self().grounded != 0;
    }
    return grounded && walker.at().z < -0.2;
  };
  const Stage top = Stage().box({0, -5, -1}, {5, 5, 0});
  EXPECT_TRUE(stays_grounded(Stage(top).slope(180 + 45)));
  EXPECT_TRUE(stays_grounded(Stage(top).box({-20, -5, -1}, {0, 5, -0.29})));
  EXPECT_FALSE(stays_grounded(Stage(top).box({-20, -5, -2}, {0, 5, -1})));
}

TEST_P(Numbers, ActorsBlockEachOther) {
  Walker walker(Stage().floor(), trial(), {}, {{{2, 0, 0}}});
  walker.hold(2, running);
  EXPECT_NEAR(walker.at().x, 1.4, 1e-3);
  EXPECT_EQ(walker.at(2).x, 2);
}

TEST_P(Numbers, MasksAndSolidityChooseWhoBlocks) {
  const auto gets_by = [](const std::string& own, const std::string& other) {
    Walker walker(Stage().floor(), trial(), {{}, R"("gravity_multiplier":0)", own},
                  {{{2, 0, 0}, R"("gravity_multiplier":0)", other}});
    walker.hold(2, walking);
    return walker.at().x > 3;
  };
  EXPECT_FALSE(gets_by("", R"("layers":2)"));
  EXPECT_TRUE(gets_by(R"("collision_mask":1)", R"("layers":2)"));
  EXPECT_FALSE(gets_by(R"("collision_mask":5)", R"("layers":6)"));
  EXPECT_TRUE(gets_by("", R"("solid":false)"));
  EXPECT_TRUE(gets_by(R"("solid":false)", ""));
  EXPECT_FALSE(passes(ledge(3, 0x80000000)));
  EXPECT_TRUE(passes(ledge(3, 0x80000000), "", R"("collision_mask":1)"));
  EXPECT_TRUE(passes(ledge(3), R"("mode":"fly")", R"("solid":false)"));
}

TEST_P(Numbers, ContactMaskLetsItStandOnARim) {
  const auto height_after = [](const std::string& body) {
    const Point feet{0.75, 0, 2 - 0.3 + std::sqrt(0.09 - 0.0625)};
    Walker walker(ledge(2), trial(), {feet, "", body});
    walker.hold(2);
    return walker.at().z;
  };
  EXPECT_GT(height_after(""), 1.8);
  EXPECT_NEAR(height_after(R"("contact_mask":0)"), 0, 1e-3);
}

TEST_P(Numbers, ThrustWorksAgainstDrag) {
  const auto check = [](const std::string& keys, double thrust, double drag) {
    Walker walker = on_floor(R"("mode":"thrust")" + keys);
    walker.hold(1, {.forward = 1, .right = 1});
    EXPECT_NEAR(walker.velocity().x, thrust / drag * (1 - std::exp(-drag)), 1e-3);
    EXPECT_EQ(walker.at().y, 0);
  };
  check("", 5, 2.5);
  check(R"(,"thrust":9)", 9, 2.5);
  check(R"(,"drag":1)", 5, 1);
}

TEST_P(Numbers, FliesAtOnceWithoutGravity) {
  Walker walker = on_floor(R"("mode":"fly")");
  walker.hold(1, {.up = 1});
  walker.hold(1);
  EXPECT_NEAR(walker.at().z, 4, 1e-3);
  walker.hold(2, {.forward = 1, .up = -1});
  EXPECT_NEAR(walker.at().z, 0, 1e-3);
  EXPECT_NEAR(walker.at().x, 8 * cosine(45), 0.01);
}

TEST_P(Numbers, CrouchingLowersTheBodyAndTheEye) {
  const auto check = [](const std::string& body, double eye, double crouched) {
    Walker walker = on_floor("", body);
    EXPECT_NEAR(walker.self().eye[2], eye, 1e-4);
    walker.tick(crouching);
    EXPECT_NEAR(walker.self().height, crouched, 1e-6);
    EXPECT_NEAR(walker.self().eye[2], eye * crouched / 1.75, 1e-4);
  };
  check("", 1.65, 1);
  check(R"("eye_height":1.2,"crouch_height":1.4)", 1.2, 1.4);
  check(R"("crouch_height":0.1)", 1.65, 0.6);
}

TEST_P(Numbers, PitchKeepsToItsLimits) {
  const auto pitch_after = [](const std::string& body, float look_up) {
    Walker walker = on_floor("", body);
    walker.tick({.look_up = look_up});
    return walker.self().pitch;
  };
  EXPECT_FLOAT_EQ(pitch_after("", 100), 89.9F);
  EXPECT_FLOAT_EQ(pitch_after("", -100), -89.9F);
  EXPECT_FLOAT_EQ(pitch_after(R"("max_pitch":10)", 100), 10);
  EXPECT_FLOAT_EQ(pitch_after(R"("min_pitch":-20)", -100), -20);
}

}  // namespace
}  // namespace fpssim::testing
