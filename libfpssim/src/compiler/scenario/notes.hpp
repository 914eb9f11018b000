// What is valid in a scenario, yet probably not what was meant.
#pragma once

#include "compiler/scenario/scenario.hpp"

namespace fpssim {

// A sentence for each.
std::vector<std::string> likely_mistakes(const Scenario& scenario);

}  // namespace fpssim
