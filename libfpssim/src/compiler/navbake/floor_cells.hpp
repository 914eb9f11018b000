// The middle of a bake: the cells in which the body's centre can be, and which of them join.
#pragma once

#include <Recast.h>

#include "compiler/navbake/bake_grid.hpp"
#include "compiler/navbake/polygon_mesh.hpp"

namespace fpssim {

// Returns each cell's footing. The areas that are left only keep regions small.
std::vector<FloorFacing> build_floor_cells(rcContext& context, rcHeightfield& voxels,
                                           const BakeSource& source, const NavBody& body,
                                           const BakeGrid& grid, rcCompactHeightfield& cells);

// The number of obstacles that the floor surrounds, less the number of its separate pieces.
int holes_less_islands(const rcCompactHeightfield& cells);

}  // namespace fpssim
