#pragma once

#include "model/model.hpp"
#include "model/node.hpp"

namespace fpssim {

ActionSpec read_actions(const Node& actions, const Model& model);

}  // namespace fpssim
