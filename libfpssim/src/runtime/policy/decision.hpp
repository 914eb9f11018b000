// From what an actor senses to what its policy presses.
#pragma once

#include "runtime/model/policy.hpp"

namespace fpssim {

// The number of all choices together; 0 if the actions are continuous.
uint32_t score_count(const ActionSpec& actions);

// As Policy::decide. The network gives either an action, or a score for each choice.
Command decide(const SimView& sim, uint32_t slot, const Policy& policy, std::span<float> memory);

}  // namespace fpssim
