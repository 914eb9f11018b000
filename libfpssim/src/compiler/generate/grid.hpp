// A floor plan drawn as rows of text.
#pragma once

#include <map>
#include <optional>

#include "compiler/generate/plan.hpp"

namespace fpssim {

// What a character stands for.
struct GridSymbol {
  TileKind kind = TileKind::floor;
  // In metres. Without one, a floor is level with those beside it and a wall has the full height.
  std::optional<double> height;
  std::optional<Rise> rise;
  bool spawn = false;
  int32_t team = -1;
  std::optional<float> yaw;
  std::string zone;  // JSON that lacks only its place, or nothing
  std::string pickup;
  int32_t flag = -1;  // the team whose flag stands here
};

using Legend = std::map<std::string, GridSymbol, std::less<>>;

struct GridSettings {
  double cell_size;
  double wall_height;
  double height_step;
  WorldPoint origin;
  bool ceiling;
};

Legend standard_legend(double height_step);
// Splits UTF-8 into characters.
std::vector<std::string_view> characters_of(std::string_view text);

// The first row is the one farthest along +Y. Errors give a row and a column, counted from 1.
void add_grid(LevelParts& parts, const std::vector<std::string>& rows, const Legend& legend,
              const GridSettings& settings);

}  // namespace fpssim
