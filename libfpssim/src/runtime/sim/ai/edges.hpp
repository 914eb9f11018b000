// How a brain keeps its body from falling off things.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// Whether there is something to stand on at this horizontal offset from the feet.
bool has_floor_at(const SimView& sim, uint32_t slot, Vec3 offset);
// How far it would go in a horizontal direction if it let go on the next tick, and a little more.
float coasting_distance(const SimView& sim, uint32_t slot, Vec3 way);
// Whether this is its last chance to stop before a drop that lies that way.
bool would_coast_off_edge(const SimView& sim, uint32_t slot, Vec3 way);

// Whether a zone would hurt the body somewhere on the straight way between two places for its feet.
bool is_harmful(const SimView& sim, uint32_t slot, Vec3 from, Vec3 to);
// How much of `wanted` metres it can walk in a horizontal direction, and meet no wall, no drop, no
// lift overhead and no zone that hurts, launches or teleports.
float safe_distance(const SimView& sim, uint32_t slot, Vec3 way, float wanted);

// Whether a zone that hurts, launches or teleports may be within `reach` of the body.
bool is_near_zone(const SimView& sim, uint32_t slot, float reach);

}  // namespace fpssim
