#pragma once

#include "compiler/scenario/node.hpp"
#include "compiler/scenario/scenario.hpp"

namespace fpssim {

// A task's `levels` and `randomize`. It needs the model's actors and levels, but not its
// capacities.
Randomization read_randomization(const Node& task, const Scenario& scenario, Storage& storage);

}  // namespace fpssim
