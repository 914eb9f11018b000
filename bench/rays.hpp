// Single rays from eye height, each from a new place in a new direction.
#pragma once

#include <functional>
#include <span>

#include "contest.hpp"
#include "level.hpp"

namespace fpssim::bench {

inline constexpr float ray_range = 1000;

struct Sightline {
  Vec3 origin;
  Vec3 direction;
};

// Finds the nearest hit of each ray in turn, and returns how many had one.
using Caster = std::function<size_t(std::span<const Sightline>)>;

Caster embree_caster(std::span<const Triangle> triangles);

// `level` must outlive the contest.
Contest ray_contest(const Level& level);

}  // namespace fpssim::bench
