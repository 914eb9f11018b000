#pragma once

#include <optional>
#include <span>

#include "runtime/math/vec3.hpp"

namespace fpssim {

// Allows the vectors v with dot(normal, v) >= least. The normal has unit length.
struct Limit {
  Vec3 normal;
  float least = 0;
};

// The allowed vector nearest to `wish`, with all limits solved together; nothing if they conflict.
std::optional<Vec3> nearest_allowed(Vec3 wish, std::span<const Limit> limits);

}  // namespace fpssim
