#pragma once

#include <optional>
#include <string>

#include "compiler/geometry/parts.hpp"
#include "compiler/import/node_rules.hpp"

namespace fpssim {

class DrawnParts;

struct LevelFile {
  std::string path;
  std::optional<UpAxis> up;     // by default the format's own
  std::optional<double> scale;  // likewise
  uint32_t layers = 1;
  std::optional<std::string> map;  // which one, of those in a .pk3
  bool entities = true;            // whether to take platforms, zones and pickups
  NodeRules nodes;
  bool with_flags = false;      // whether the game is capture the flag
  DrawnParts* drawn = nullptr;  // gets its looks, if they are wanted
};

}  // namespace fpssim
