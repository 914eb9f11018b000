// The middle of a bake: the cells in which the body's centre can be, and which of them join.
#pragma once

#include <Recast.h>

#include "compiler/navbake/bake_grid.hpp"
#include "compiler/navbake/polygon_mesh.hpp"

namespace fpssim {

// The heights at which a tile has floors, in steps of its own samples.
struct OwnedHeights {
  int low = 0;
  int high = 0;    // the first that is not its own
  int offset = 0;  // from these steps to the level's
};

struct FloorCells {
  std::vector<FloorFacing> footings;  // by cell
  bool is_empty = true;
  bool is_cut = false;  // a floor goes on into the tile above or below
};

// The areas that are left in `cells` only keep regions within a band of height.
FloorCells build_floor_cells(rcContext& context, rcHeightfield& voxels, const BakeSource& source,
                             const NavBody& body, const BakeGrid& grid, const OwnedHeights& owned,
                             rcCompactHeightfield& cells);

// The most height steps by which a floor may differ from the next cell's.
int steepest_rise(const NavBody& body, const BakeGrid& grid);

// In metres. Bands only a cell or two wide would break a slope into slivers.
inline float band_height(const NavBody& body, const BakeGrid& grid) {
  return max(height_band(body), 3 * grid.cell_size);
}

}  // namespace fpssim
