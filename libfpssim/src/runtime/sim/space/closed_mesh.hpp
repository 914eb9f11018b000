// A mesh has no inside, but a closed one that faces outward usually stands for a solid.
#pragma once

#include "runtime/geometry/capsule.hpp"
#include "runtime/geometry/triangle_mesh.hpp"

namespace fpssim {

// If the body is shut into such a mesh, which stands on a floor: the nearest place outside.
// One that takes up much of the level, faces inward or has something in it is a room.
std::optional<Vec3> way_out_of_mesh(const TriangleMesh& level, const Capsule& body, uint32_t mask);

}  // namespace fpssim
