// Reads the parts of a level, which add up.
#pragma once

#include "compiler/geometry/parts.hpp"
#include "compiler/import/level_file.hpp"
#include "compiler/scenario/node.hpp"
#include "runtime/schema/parameter.hpp"

namespace fpssim {

extern const ParamGroup level_table;
extern const ParamGroup spawn_table;

// One level of a scenario. A `generate` with a `count` stands for several.
struct LevelEntry {
  Node object;
  uint32_t variant = 0;
};

std::vector<LevelEntry> list_levels(const Json& document);
// Equal for entries that ask for the same surfaces.
uint64_t description_key(const LevelEntry& entry);
std::optional<LevelFile> level_file_of(const Node& level, const std::string& folder);
bool is_quake_map(const LevelEntry& entry);

LevelParts read_level_parts(const LevelEntry& entry, const std::optional<LevelFile>& file);

}  // namespace fpssim
