// Reads the shapes that levels and platforms are made of.
#pragma once

#include "compiler/geometry/parts.hpp"
#include "compiler/scenario/defaults.hpp"
#include "compiler/scenario/node.hpp"
#include "runtime/schema/parameter.hpp"

namespace fpssim {

inline constexpr std::array<std::string_view, 2> up_axes{"y", "z"};

extern const ParamGroup box_table;
extern const ParamGroup ramp_table;
extern const ParamGroup stairs_table;
extern const ParamGroup mesh_table;

void check_corners(const Node& object, WorldPoint min, WorldPoint max);

// The `boxes`, `ramps`, `stairs` and `meshes` of an object.
void read_shapes(const Node& object, const Defaults& defaults, LevelParts& parts);

}  // namespace fpssim
