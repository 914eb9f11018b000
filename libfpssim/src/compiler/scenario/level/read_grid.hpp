#pragma once

#include "compiler/geometry/parts.hpp"
#include "compiler/scenario/node.hpp"
#include "runtime/schema/parameter.hpp"

namespace fpssim {

extern const ParamGroup grid_table;
extern const ParamGroup legend_table;

void read_grid(const Node& object, LevelParts& parts);

// Refuses the keys that place a zone or a pickup, for one that a grid or a generator places.
void refuse_placing_keys(const Node& object);

}  // namespace fpssim
