#pragma once

#include "compiler/import/level_file.hpp"

namespace fpssim {

void add_gltf(LevelParts& parts, const LevelFile& file, const MeshFrame& frame);

}  // namespace fpssim
