// The readers of Quake's files.
#pragma once

#include <functional>

#include "compiler/import/quake/quake_source.hpp"

namespace fpssim::quake {

Source read_bsp(std::string_view bytes);
Source read_map(std::string_view text);

// For each file in some archives, by its path in lower case, a function that unpacks it.
using PackedFiles = std::map<std::string, std::function<std::string()>>;
void add_packed_files(PackedFiles& files, const std::string& archive_path);

struct PackedMap {
  std::string name;  // its path in the archive
  std::string bytes;
};

// `wanted` may be left out if the archive holds one map.
PackedMap unpack_map(const std::string& path, const std::optional<std::string>& wanted);

}  // namespace fpssim::quake
