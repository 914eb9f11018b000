// Overlaps and sweeps. They check their arguments and change nothing.
#pragma once

#include <vector>

#include "sim/sim.hpp"

namespace fpssim {

// The level first, then actors and objects in id order.
std::vector<fps_overlap> query_overlap(const Sim& sim, const fps_shape& shape,
                                       std::span<const WorldPoint> hull, uint32_t mask);

fps_hit query_sweep(const Sim& sim, WorldPoint feet, float radius, float height,
                    WorldPoint direction, double max_distance, uint32_t mask, uint32_t ignored_id);

}  // namespace fpssim
