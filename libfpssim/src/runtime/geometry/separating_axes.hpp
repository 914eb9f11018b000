// Planes that keep a moving solid from a triangle or from another solid. Any axis on which two
// convex shapes are apart gives a safe plane; the work is in choosing one that is not in the way.
#pragma once

#include <optional>

#include "runtime/geometry/solid.hpp"

namespace fpssim {

struct SeparatingPlane {
  Vec3 normal;    // toward the moving solid
  float gap = 0;  // negative if they overlap
};

// Nothing if `move`, in any direction, is too short to reach the obstacle. Shapes within
// `tolerance` of each other touch.
std::optional<SeparatingPlane> separating_plane(const Solid& mover, const Triangle& obstacle,
                                                Vec3 move, float tolerance);
std::optional<SeparatingPlane> separating_plane(const Solid& mover, const Solid& obstacle,
                                                Vec3 move, float tolerance);

}  // namespace fpssim
