// A teacher for imitation.
#pragma once

#include "runtime/task/episode.hpp"

namespace fpssim {

// For each agent, writes the action nearest to what its script, policy or brain would press during
// the next step, with nobody driven by the caller. The state is left as it was.
void suggest_actions(const Sim& sim, const TaskStep& step, size_t world, float* actions);

}  // namespace fpssim
