#include "runtime/math/functions.hpp"

#include <gtest/gtest.h>

#include <cfenv>
#include <numbers>

#include "runtime/math/float_mode.hpp"
#include "runtime/math/random.hpp"
#include "runtime/math/sorting.hpp"

namespace fpssim {
namespace {

constexpr double radian = 180 / std::numbers::pi;

TEST(Functions, SineAndCosineMatchLibm) {
  Random random(1);
  for (int i = 0; i < 100'000; ++i) {
    const float degrees = random.between(-1000, 1000);
    ASSERT_NEAR(sin_cos(degrees).sin, std::sin(degrees / radian), 3e-7) << degrees;
    ASSERT_NEAR(sin_cos(degrees).cos, std::cos(degrees / radian), 3e-7) << degrees;
  }
}

TEST(Functions, RightAnglesAreExact) {
  EXPECT_EQ(forward_axis(sin_cos(90)), (Vec3{0, 1, 0}));
  EXPECT_EQ(forward_axis(sin_cos(180)), (Vec3{-1, 0, 0}));
  EXPECT_EQ(right_axis(sin_cos(0)), (Vec3{0, -1, 0}));
  EXPECT_EQ(atan2_degrees(1, 0), 90);
  EXPECT_EQ(atan2_degrees(-0.0F, -1), 180);
  EXPECT_EQ(atan2_degrees(0, 0), 0);
}

TEST(Functions, ArctangentMatchesLibm) {
  Random random(2);
  for (int i = 0; i < 100'000; ++i) {
    const float x = random.between(-5, 5);
    const float y = random.between(-5, 5);
    ASSERT_NEAR(atan2_degrees(y, x) / radian, std::atan2(double{y}, double{x}), 5e-7);
  }
}

TEST(Functions, SeveralAtOnceGiveTheSameBitsAsOne) {
  Random random(4);
  for (size_t round = 0; round < 2000; ++round) {
    const size_t count = 1 + round % lane_count;
    Lanes<float> degrees{};
    Lanes<Vec3> ways;
    for (size_t i = 0; i < count; ++i) {
      degrees[i] = random.between(-1000, 1000);
      ways[i] = {random.between(-5, 5), random.between(-5, 5), random.between(-5, 5)};
    }
    const Lanes<SinCos> facings = sin_cos(degrees, count);
    const Lanes<Angles> angles = angles_of(ways, count);
    for (size_t i = 0; i < count; ++i) {
      ASSERT_EQ(forward_axis(facings[i]), forward_axis(sin_cos(degrees[i])));
      ASSERT_EQ(angles[i].yaw, yaw_of(ways[i]));
      ASSERT_EQ(angles[i].pitch, pitch_of(ways[i]));
    }
  }
}

TEST(Sorting, AgreesWithTheStandardSortAtEverySize) {
  Random random(5);
  for (size_t size = 0; size < 30; ++size) {
    std::vector<uint32_t> items;
    for (uint32_t i = 0; i < size; ++i) items.push_back(32 * random.below(100) + i);
    std::vector<uint32_t> expected = items;
    std::ranges::sort(expected, std::greater{});
    sort_distinct(std::span(items), [](uint32_t item) { return ~item; });
    EXPECT_EQ(items, expected);
  }
}

TEST(Functions, WrappingIsExactAtAnySize) {
  for (const float degrees : {-180.0F, 180.0F, 540.0F, -725.5F, 1e9F, -3e38F, 181.0F}) {
    const double expected = std::remainder(double{degrees}, 360.0);
    EXPECT_EQ(wrap_degrees(degrees), expected == -180 ? 180 : expected) << degrees;
  }
}

TEST(Functions, DecayMatchesLibm) {
  for (int i = 0; i < 2000; ++i) {
    const auto x = static_cast<float>(1e-7 * std::pow(1.01, i));
    ASSERT_NEAR(decay(x) / std::exp(-double{x}), 1, 1e-6) << x;
    ASSERT_NEAR(mean_decay(x) * x / -std::expm1(-double{x}), 1, 1e-6) << x;
  }
  EXPECT_EQ(decay(0), 1);
  EXPECT_EQ(decay(1000), 0);
}

TEST(Random, DrawsAreEven) {
  Random random(3);
  std::array<int, 10> counts{};
  for (int i = 0; i < 100'000; ++i) ++counts.at(random.below(10));
  // Four standard deviations of a binomial count.
  for (const int count : counts) EXPECT_NEAR(count, 10'000, 380);
}

TEST(FloatMode, RoundsToNearestAndRestoresTheHostsMode) {
  const volatile float tiny = 1e-10F;
  volatile float inside = 0;
  std::fesetround(FE_UPWARD);
  {
    const StandardFloatMode mode;
    inside = 1 + tiny;
  }
  const volatile float after = 1 + tiny;
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(inside, 1);
  EXPECT_GT(after, 1);
}

}  // namespace
}  // namespace fpssim
