#pragma once

#include "runtime/sim/ai/brain_context.hpp"

namespace fpssim {

// The nearest pickup that a bot has a use for and can reach without being trapped.
std::optional<Vec3> wanted_pickup(const BrainContext& context);
// Whether it is too short of health or rounds to put off collecting.
bool is_in_need(const BrainContext& context);

}  // namespace fpssim
