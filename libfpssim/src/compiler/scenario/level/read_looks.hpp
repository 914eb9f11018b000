// The keys that only the camera reads.
#pragma once

#include "compiler/geometry/parts.hpp"
#include "compiler/scenario/node.hpp"

namespace fpssim {

// The object's `color`, or no_color.
Color read_color(const Node& object);

// Gives the object's `color` to each triangle from `first` on that has none.
void read_color(const Node& object, LevelParts& parts, size_t first);

// An index of `theme_names`.
uint32_t read_theme(const Node& level);

}  // namespace fpssim
