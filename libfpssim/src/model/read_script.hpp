#pragma once

#include "model/model.hpp"
#include "model/node.hpp"

namespace fpssim {

extern const ParamGroup script_table;

// Gives each actor its lines in order of time, each holding the whole Input from then on.
void read_script(const std::vector<Node>& lines, Model& model);

}  // namespace fpssim
