// The readers of Quake's files.
#pragma once

#include "compiler/import/quake/quake_source.hpp"

namespace fpssim::quake {

Source read_bsp(std::string_view bytes);
Source read_map(std::string_view text);

struct PackedMap {
  std::string name;  // its path in the archive
  std::string bytes;
};

// `wanted` may be left out if the archive holds one map.
PackedMap unpack_map(const std::string& path, const std::optional<std::string>& wanted);

}  // namespace fpssim::quake
