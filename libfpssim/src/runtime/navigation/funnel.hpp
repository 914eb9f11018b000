// Pulling a string taut through a chain of polygons, exactly on a navmesh of any size.
#pragma once

#include <optional>

#include "runtime/navigation/link_search.hpp"

namespace fpssim {

// The vertex at which the string from `from` to `to` first bends, in the polygon that it enters
// there; nothing if it is straight. `walk` has searched from `to` as far as `from`, or past it.
std::optional<NavPoint> first_bend(const Navmesh& navmesh, const LinkSearch& walk,
                                   const NavPoint& from, const NavPoint& to);

}  // namespace fpssim
