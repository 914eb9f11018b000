#include "compiler/geometry/parts.hpp"

#include <numbers>

#include "runtime/math/random.hpp"
#include "support/errors_and_files.hpp"
#include "support/measures.hpp"

namespace fpssim::testing {
namespace {

// Triangles that overlap or stick out add up to more than the shoelace formula gives.
void expect_exact_cover(std::vector<WorldPoint> corners) {
  double area = 0;
  for (size_t i = 0; i < corners.size(); ++i) {
    const WorldPoint next = corners[(i + 1) % corners.size()];
    area += (corners[i].x * next.y - next.x * corners[i].y) / 2;
  }
  for (size_t turn = 0; turn < 2 * corners.size(); ++turn) {
    LevelParts parts;
    add_polygon(parts, corners, 1);
    ASSERT_EQ(parts.triangles.size(), corners.size() - 2);
    ASSERT_NEAR(total_area(parts), std::abs(area), 1e-9) << turn;
    std::rotate(corners.begin(), corners.begin() + 1, corners.end());
    for (WorldPoint& p : corners) p = {p.z, p.x, p.y};
    if (turn + 1 == corners.size()) std::reverse(corners.begin(), corners.end());
  }
}

TEST(Polygons, StarsAreCoveredExactly) {
  Random random(1);
  for (int count = 4; count < 60; ++count) {
    std::vector<WorldPoint> corners;
    for (int i = 0; i < count; ++i) {
      const double angle = 2 * std::numbers::pi * i / count;
      const double radius = random.between(0.2F, 5);
      corners.push_back({radius * std::cos(angle), radius * std::sin(angle), 3});
    }
    expect_exact_cover(corners);
  }
}

TEST(Polygons, CollinearAndRepeatedCornersAreCoveredExactly) {
  expect_exact_cover({{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}});
  expect_exact_cover({{0, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}});
  expect_exact_cover({{0, 0}, {1, 0}, {2, 0}, {3, 0}});
}

TEST(Polygons, AHoleJoinedByACutStaysOpen) {
  expect_exact_cover(
      {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}});
}

TEST(Polygons, OneThatCrossesItselfStillGivesAllItsTriangles) {
  LevelParts parts;
  add_polygon(parts, std::vector<WorldPoint>{{0, 0}, {2, 2}, {2, 0}, {0, 2}, {1, -3}, {1, 5}}, 1);
  EXPECT_EQ(parts.triangles.size(), 4);
}

TEST(Parts, CornersMustBeFiniteAndNear) {
  const auto error_at = [](double z) {
    LevelParts parts;
    return error_of([&] { add_triangle(parts, {{{{0, 0, 0}, {1, 0, 0}, {0, 1, z}}}}); });
  };
  EXPECT_EQ(error_at(-10'000), "no error");
  EXPECT_THAT(error_at(-10'001), HasSubstr("limit of 10000 m"));
  EXPECT_THAT(error_at(std::nan("")), HasSubstr("not a finite number"));
}

}  // namespace
}  // namespace fpssim::testing
