#pragma once

#include <array>
#include <span>
#include <vector>

#include "runtime/math/vec3.hpp"

namespace fpssim {

using CornerIndices = std::array<size_t, 3>;

// The n - 2 triangles of a roughly flat polygon, wound as it is. It may be concave, repeat a corner
// or touch itself; one that crosses itself has no inside, and ends as a fan.
std::vector<CornerIndices> clip_ears(std::span<const WorldPoint> corners);

}  // namespace fpssim
