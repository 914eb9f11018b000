#pragma once

#include "geometry/hull.hpp"
#include "sim/sim.hpp"

namespace fpssim {

bool is_anyone_in_zone(const Sim& sim, uint32_t zone);
bool overlaps_zone(const Sim& sim, uint32_t zone, const Convex& shape);

// Reports who enters and leaves, and hurts, launches and teleports them.
void apply_zones(const Sim& sim);

}  // namespace fpssim
