// A navmesh for a level of upright boxes on one floor, from the boxes themselves. It takes a
// hundredth of Recast's time, and has the same bits on every platform.
#pragma once

#include "compiler/navbake/polygon_mesh.hpp"
#include "runtime/model/level.hpp"

namespace fpssim {

// Each hull must be a box along the axes, and the floor is the top of the lowest.
PolygonMesh bake_flat_navmesh(const Geometry& geometry, const NavBody& body);

}  // namespace fpssim
