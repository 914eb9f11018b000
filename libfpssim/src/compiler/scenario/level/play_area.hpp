// What the shape of a level tells about where, and which way up, it is meant to be played.
#pragma once

#include "compiler/scenario/level/baked_level.hpp"

namespace fpssim {

// Fills in `play_components`: of each navmesh, the largest component that is no roof or wall top.
// The walls of a grid may be much wider than its floors.
void find_play_components(BakedLevel& level, bool is_grid);

// Whether it is flat along Y, as a file is that was loaded with the wrong `up`.
bool lies_on_its_side(const TriangleMesh& mesh);

}  // namespace fpssim
