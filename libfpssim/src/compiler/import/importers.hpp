#pragma once

#include "compiler/import/level_file.hpp"

namespace fpssim {

// Picks the importer by the file's ending. Errors name the file and the cause.
void add_level_file(LevelParts& parts, const LevelFile& file);

bool is_quake_file(const std::string& path);

}  // namespace fpssim
