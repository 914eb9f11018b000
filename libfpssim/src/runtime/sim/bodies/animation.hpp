#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// Publishes each actor's six weights and frames, then moves them on.
void animate(const Sim& sim);

}  // namespace fpssim
