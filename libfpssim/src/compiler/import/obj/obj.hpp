#pragma once

#include <string_view>

#include "compiler/geometry/parts.hpp"
#include "compiler/import/node_rules.hpp"

namespace fpssim {

class ObjLooks;

// Adds the faces of a Wavefront OBJ file. Only `looks` opens other files. Errors give the line.
void add_obj(LevelParts& parts, std::string_view bytes, const MeshFrame& frame, uint32_t layers,
             const NodeRules& rules = {}, ObjLooks* looks = nullptr);

}  // namespace fpssim
