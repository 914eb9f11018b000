#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

enum class WithActors : bool { no, yes };

// What can block the actor in `slot` (or anything, for no_slot) within the box. A `carrier` is
// left out with all that stands on it. The result lives in the scratch until the next call.
Obstacles obstacles_for(const SimView& sim, uint32_t slot, const Bounds& box,
                        WithActors with_actors = WithActors::yes, uint32_t carrier = 0);

}  // namespace fpssim
