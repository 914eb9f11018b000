// How each leg of a route is travelled.
#pragma once

#include "runtime/navigation/navmesh.hpp"
#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// Of the leg between two corners that follow each other in a route on this navmesh.
fps_leg_kind leg_kind(const SimView& sim, const Navmesh& navmesh, Vec3 from, Vec3 to);

}  // namespace fpssim
