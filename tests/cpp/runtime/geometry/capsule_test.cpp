#include "runtime/geometry/capsule.hpp"

#include <gtest/gtest.h>

#include "runtime/geometry/hull.hpp"
#include "runtime/math/random.hpp"
#include "support/distances.hpp"

namespace fpssim {
namespace {

using testing::Point;

Point precise(Vec3 v) { return {v.x, v.y, v.z}; }

// Half of all points lie on a coarse grid, where edges are level, upright and parallel.
Vec3 any_point(Random& random, float size, bool on_grid = false) {
  const auto draw = [&] {
    const float value = random.between(-size, size);
    return on_grid ? std::round(value * 2) / 2 : value;
  };
  return {draw(), draw(), draw()};
}

Capsule any_capsule(Random& random, bool on_grid = false) {
  const float radius = random.between(0.05F, 0.8F);
  const float axis = random.below(4) == 0 ? 0 : random.between(0, 2);
  return {any_point(random, 1.5F, on_grid) - unit_z, radius, 2 * radius + axis};
}

Solid any_solid(Random& random) {
  const Vec3 centre = any_point(random, 1);
  const Vec3 size = any_point(random, 1) + splat(1.1F);
  switch (random.below(3)) {
    case 0: return box_solid(centre, size, sin_cos(random.between(-180, 180)));
    case 1: return cylinder_solid(centre, size.x / 2, size.z);
    default: return capsule_solid(any_capsule(random));
  }
}

// Zero inside a box or a cylinder, and negative inside a capsule.
double distance_to(const Solid& solid, Point point) {
  const Point p = point - precise(solid.centre);
  const double x = std::max(std::abs(p.x * solid.yaw.cos + p.y * solid.yaw.sin) - solid.half.x, 0.);
  const double y = std::max(std::abs(p.y * solid.yaw.cos - p.x * solid.yaw.sin) - solid.half.y, 0.);
  return std::hypot(std::max(std::hypot(x, y) - solid.side_radius, 0.),
                    std::max(std::abs(p.z) - solid.half.z, 0.)) -
         solid.round_radius;
}

// Where on a segment a solid is nearest, by ternary search: the distance is convex.
double nearest_along(const Solid& solid, Point start, Point direction, double length) {
  double low = 0;
  double high = length;
  while (high - low > 1e-8) {
    const double a = low + (high - low) / 3;
    const double b = high - (high - low) / 3;
    if (distance_to(solid, start + direction * a) <= distance_to(solid, start + direction * b)) {
      high = b;
    } else {
      low = a;
    }
  }
  return high;
}

void expect_separating_plane(const Capsule& capsule, const Separation& apart) {
  EXPECT_NEAR(length(apart.normal), 1, 1e-5);
  const float nearest_end = dot(apart.normal, capsule.bottom() - apart.point) +
                            min(apart.normal.z * capsule.axis_length(), 0);
  EXPECT_NEAR(nearest_end - capsule.radius, apart.gap, 2e-4);
}

TEST(Capsule, DistanceToATriangleMatchesBruteForceAndLibccd) {
  Random random(1);
  int overlapping = 0;
  for (int i = 0; i < 40'000 && !HasFailure(); ++i) {
    const bool on_grid = i % 2 == 0;
    const float size = i % 5 == 0 ? 30 : 1.5F;
    const std::array corners{any_point(random, size, on_grid), any_point(random, size, on_grid),
                             any_point(random, 1.5F, on_grid)};
    const auto triangle = make_triangle(corners[0], corners[1], corners[2]);
    if (!triangle) continue;
    const Capsule capsule = any_capsule(random, on_grid);
    const Point bottom = precise(capsule.bottom());
    const double to_axis =
        testing::segment_to_facet(bottom, bottom + Point{0, 0, capsule.axis_length()},
                                  {precise(corners[0]), precise(corners[1]), precise(corners[2])});
    const Separation apart = separation(capsule, *triangle);
    overlapping += apart.gap < 0 ? 1 : 0;
    if (std::fabs(apart.gap) > 1e-3F) {
      EXPECT_EQ(overlaps(Convex{corners, {}}, Convex{{}, capsule_solid(capsule)}), apart.gap < 0);
    }
    if (to_axis < 0.05) {
      EXPECT_LT(apart.gap, to_axis - capsule.radius + 1e-4) << i;
      continue;
    }
    EXPECT_NEAR(apart.gap, to_axis - capsule.radius, 2e-5) << i;
    expect_separating_plane(capsule, apart);
    for (const Vec3& corner : corners) {
      EXPECT_LT(dot(apart.normal, corner - apart.point), 1e-4F * size) << i;
    }
  }
  EXPECT_GT(overlapping, 4000);
}

TEST(Capsule, DistanceToASolidMatchesBruteForceAndLibccd) {
  Random random(2);
  for (int i = 0; i < 10'000 && !HasFailure(); ++i) {
    const Solid solid = any_solid(random);
    const Capsule capsule = any_capsule(random);
    const Point bottom = precise(capsule.bottom());
    const double height = nearest_along(solid, bottom, {0, 0, 1}, capsule.axis_length());
    const double to_axis = distance_to(solid, bottom + Point{0, 0, height});
    const double gap = to_axis - capsule.radius;
    if (std::abs(gap) > 1e-3) {
      EXPECT_EQ(overlaps(Convex{{}, solid}, Convex{{}, capsule_solid(capsule)}), gap < 0) << i;
    }
    const Separation apart = separation(capsule, solid);
    if (to_axis <= 0) {
      EXPECT_LT(apart.gap, 1e-5 - capsule.radius) << i;
      continue;
    }
    EXPECT_NEAR(apart.gap, gap, 1e-5) << i;
    expect_separating_plane(capsule, apart);
    EXPECT_NEAR(farthest_along(solid, apart.normal), dot(apart.normal, apart.point), 1e-4) << i;
  }
}

TEST(Solid, RaysHitWhereTheDistanceFirstVanishes) {
  Random random(3);
  int hits = 0;
  for (int i = 0; i < 10'000 && !HasFailure(); ++i) {
    const Solid solid = any_solid(random);
    const Vec3 origin = any_point(random, 2);
    const Vec3 direction = normalized(any_point(random, 1, i % 2 == 0), unit_z);
    const float reach = random.between(0, 6);
    const auto at = [&](double t) { return precise(origin) + precise(direction) * t; };
    const double nearest = nearest_along(solid, at(0), precise(direction), reach);
    const auto hit = raycast(solid, origin, direction, reach);
    const double miss = distance_to(solid, at(nearest));
    if (miss > 0 && miss < 1e-4) continue;
    ASSERT_EQ(hit.has_value(), miss <= 0) << i;
    if (!hit) continue;
    ++hits;
    EXPECT_EQ(hit->distance == 0, distance_to(solid, at(0)) <= 0) << i;
    if (hit->distance == 0) continue;
    EXPECT_GT(distance_to(solid, at(hit->distance - 1e-3)), 0) << i;
    EXPECT_NEAR(distance_to(solid, at(hit->distance) + precise(hit->normal) * 0.1), 0.1, 1e-5) << i;
  }
  EXPECT_GT(hits, 400);
}

TEST(Hull, OfABoxsCornersOverlapsWhatTheBoxDoes) {
  Random random(4);
  for (int i = 0; i < 5000 && !HasFailure(); ++i) {
    const Solid box = box_solid(any_point(random, 1), any_point(random, 1) + splat(1.1F),
                                sin_cos(random.between(-180, 180)));
    std::vector<Vec3> corners;
    for (const float x : {-box.half.x, box.half.x}) {
      for (const float y : {-box.half.y, box.half.y}) {
        for (const float z : {-box.half.z, box.half.z}) {
          corners.push_back(box.centre + rotated({x, y, z}, box.yaw));
        }
      }
    }
    const Vec3 centre = any_point(random, 3);
    const auto reach = static_cast<float>(distance_to(box, precise(centre)));
    if (reach < 0.01F) continue;
    const auto ball = [&](float radius) { return Convex{{}, {centre, {}, {}, 0, radius}}; };
    EXPECT_TRUE(overlaps(Convex{corners, {}}, ball(reach))) << i;
    EXPECT_FALSE(overlaps(Convex{corners, {}}, ball(reach - 1e-3F))) << i;
  }
}

}  // namespace
}  // namespace fpssim
