// What goes into a step of any movement mode, and what comes out.
#pragma once

#include <optional>

#include "runtime/math/vec3.hpp"

namespace fpssim {

struct Travel {
  Vec3 move;
  Vec3 velocity;  // at the end
};

// `wish` is the wished velocity or, in thrust mode, the acceleration; nothing means no input.
using Wish = std::optional<Vec3>;

}  // namespace fpssim
