// Overlaps and sweeps.
#pragma once

#include "runtime/memory/sink.hpp"
#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// The level first, then actors and objects in id order.
void find_overlaps(const SimView& sim, const Convex& convex, uint32_t mask,
                   Sink<fps_overlap> found);

// Along `way`, which has unit length, for up to `limit` metres.
fps_hit sweep(const SimView& sim, const Capsule& start, Vec3 way, float limit, uint32_t mask,
              uint32_t ignored_id);

}  // namespace fpssim
