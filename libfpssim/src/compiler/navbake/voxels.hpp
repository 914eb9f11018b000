// The first half of a bake: the level as columns of solid spans, whose tops may be floors.
#pragma once

#include <Recast.h>

#include "compiler/navbake/bake_grid.hpp"
#include "compiler/navbake/polygon_mesh.hpp"

namespace fpssim {

// What is known about a floor, packed into the six bits of Recast's area. When spans merge the
// greater area survives: the steeper, and of two coinciding faces the one that looks down.
struct Surface {
  static constexpr int grades_per_unit = 4;
  static constexpr int max_grade = 19;

  int grade = 0;  // the slope's tangent in quarters, rounded up
  FloorFacing facing = FloorFacing::front;

  static constexpr Surface from_area(unsigned area) {
    return {static_cast<int>(area - 1) / 3, static_cast<FloorFacing>((area - 1) % 3)};
  }
  constexpr uint8_t area() const { return 1 + 3 * grade + static_cast<int>(facing); }
};

// In height steps. Rounding moves each floor by up to one step, so a climb of one step less than
// the body's limit never joins floors that are too far apart.
int climb_steps(const NavBody& body, const BakeGrid& grid);
int headroom_steps(const NavBody& body, const BakeGrid& grid);

// Of the triangles and hulls with these indices. Afterwards a span has an area only if the body can
// stand on top of it.
void build_voxels(rcContext& context, const BakeSource& source, std::span<const uint32_t> triangles,
                  std::span<const uint32_t> hulls, const NavBody& body, const BakeGrid& grid,
                  rcHeightfield& voxels);

}  // namespace fpssim
