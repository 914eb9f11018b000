// The last part of a bake: the drops, jumps, launches, teleports and lifts that a body can take.
#pragma once

#include "compiler/navbake/link_source.hpp"
#include "runtime/navigation/navmesh.hpp"

namespace fpssim {

// The navmesh's own links are ignored.
std::vector<Link> find_links(const Navmesh& navmesh, const LinkSource& source);

}  // namespace fpssim
