// The surfaces that a Quake III map draws, which are not those that block.
#pragma once

#include "compiler/import/level_file.hpp"
#include "compiler/import/quake/quake_source.hpp"

namespace fpssim::quake {

// Adds those of the entities, which `read_bsp` made of the same bytes, to `file.drawn`.
void add_drawn_surfaces(std::string_view bytes, std::span<const Entity* const> entities,
                        const LevelFile& file, const MeshFrame& frame);

}  // namespace fpssim::quake
