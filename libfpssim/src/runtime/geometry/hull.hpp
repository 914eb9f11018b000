// Yes-or-no overlap of convex shapes, by libccd's GJK.
#pragma once

#include <span>

#include "runtime/geometry/solid.hpp"

namespace fpssim {

// The convex hull of some points, added to a solid: either alone is the usual case.
struct Convex {
  std::span<const Vec3> corners;
  Solid solid;
};

Bounds bounds_of(const Convex& shape);
// Shapes less than a third of a millimetre apart count as overlapping.
bool overlaps(const Convex& a, const Convex& b);

}  // namespace fpssim
