#pragma once

#include "model/model.hpp"
#include "model/node.hpp"

namespace fpssim {

// A task's `levels` and `randomize`. It needs the model's actors and levels, but not its
// capacities.
Variety read_variety(const Node& task, const Model& model);

}  // namespace fpssim
