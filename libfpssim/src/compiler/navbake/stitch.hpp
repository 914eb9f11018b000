// Joining the polygons of separate tiles into one mesh.
#pragma once

#include <array>
#include <vector>

#include "compiler/navbake/polygon_mesh.hpp"

namespace fpssim {

struct LoosePolygon {
  std::vector<uint32_t> corners;  // vertices, clockwise from above
  uint32_t seams = 0;             // a bit for each edge that may border another tile
  FloorFacing footing = FloorFacing::front;
};

// Within a tile, polygons that adjoin share their vertices.
struct LooseMesh {
  std::vector<std::array<int, 3>> vertices;  // x, y and z in the level's grid
  std::vector<LoosePolygon> polygons;
};

// Fills in the vertices, polygons and footings of `mesh`. Seams join where they lie along each
// other and their heights differ by at most `tolerance` steps.
void stitch(LooseMesh loose, float tolerance, PolygonMesh& mesh);

}  // namespace fpssim
