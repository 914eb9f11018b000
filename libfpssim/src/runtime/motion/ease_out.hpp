#pragma once

#include <optional>

#include "runtime/motion/mover.hpp"

namespace fpssim {

// The nearest position within `limit` of `feet` at which the body is inside nothing, if there is
// one. The contacts there are left in scratch.at_start.
std::optional<Vec3> ease_out(const Mover& mover, Vec3 feet, float limit);

}  // namespace fpssim
