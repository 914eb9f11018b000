#pragma once

#include "compiler/scenario/node.hpp"
#include "compiler/scenario/scenario.hpp"

namespace fpssim {

// An object of parameters' paths, each with a value or {"times": factor}.
PowerUpEffect read_effect(const Node& object, Scenario& scenario);

}  // namespace fpssim
