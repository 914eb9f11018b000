#pragma once

#include "compiler/import/level_file.hpp"

namespace fpssim {

void add_bsp(LevelParts& parts, const LevelFile& file, const MeshFrame& frame);
void add_pk3(LevelParts& parts, const LevelFile& file, const MeshFrame& frame);
void add_quake_map(LevelParts& parts, const LevelFile& file, const MeshFrame& frame);

}  // namespace fpssim
