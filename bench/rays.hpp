// Rays from eye height: single ones in every direction, and the fans and images of sensors.
#pragma once

#include <functional>
#include <span>

#include "contest.hpp"
#include "level.hpp"

namespace fpssim::bench {

inline constexpr float ray_range = 1000;

// Rays from one point. Each 16 in a row lie close together, as packets want them.
struct View {
  Vec3 origin;
  std::vector<Vec3> directions;
};

struct Sightline {
  Vec3 origin;
  Vec3 direction;
};

// Each finds the nearest hit of every ray, and returns how many had one.
using Caster = std::function<size_t(std::span<const Sightline>)>;
using ViewCaster = std::function<size_t(const View&)>;

Caster embree_caster(std::span<const Triangle> triangles);
// Each of Embree's ways, with its name.
std::vector<std::pair<std::string, ViewCaster>> embree_view_casters(
    std::span<const Triangle> triangles);

// `level` must outlive these contests.
Contest ray_contest(const Level& level);
Contest fan_contest(const Level& level);
Contest image_contest(const Level& level);

}  // namespace fpssim::bench
