#pragma once

#include "sim/sim.hpp"

namespace fpssim {

enum class WithActors : bool { no, yes };

// What can block the actor in `slot` within the box. It lives in the scratch until the next call.
Obstacles obstacles_for(const Sim& sim, uint32_t slot, const Bounds& box,
                        WithActors with_actors = WithActors::yes);

}  // namespace fpssim
