// Reads the parts of a level, which add up.
#pragma once

#include "level/parts.hpp"
#include "model/node.hpp"
#include "schema/parameter.hpp"

namespace fpssim {

extern const ParamGroup level_table;
extern const ParamGroup box_table;
extern const ParamGroup ramp_table;
extern const ParamGroup stairs_table;
extern const ParamGroup mesh_table;
extern const ParamGroup spawn_table;

void check_corners(const Node& object, WorldPoint min, WorldPoint max);

// The `boxes`, `ramps`, `stairs` and `meshes` of an object.
void read_shapes(const Node& object, LevelParts& parts);
// Those, its `file` and its `spawns`.
LevelParts read_level_parts(const Node& level, const std::string& folder);

}  // namespace fpssim
