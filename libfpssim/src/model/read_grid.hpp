#pragma once

#include "level/parts.hpp"
#include "model/node.hpp"
#include "schema/parameter.hpp"

namespace fpssim {

extern const ParamGroup grid_table;

void read_grid(const Node& object, LevelParts& parts);

}  // namespace fpssim
