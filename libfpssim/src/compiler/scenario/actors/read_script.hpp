#pragma once

#include "compiler/scenario/node.hpp"
#include "compiler/scenario/scenario.hpp"

namespace fpssim {

extern const ParamGroup script_table;

// Gives each actor its lines in order of time, each holding the whole Input from then on.
void read_script(const std::vector<Node>& lines, Scenario& scenario);

}  // namespace fpssim
