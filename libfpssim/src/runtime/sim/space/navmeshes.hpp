// Which navmesh, and which of its links, an actor uses.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// Null if the level has none.
const Navmesh* navmesh_of(const SimView& sim, uint32_t slot);

// All, unless the navmesh was baked for a body that moves in another way, or a fall would kill.
LinkChoice usable_links(const SimView& sim, uint32_t slot, const Navmesh& navmesh);

}  // namespace fpssim
