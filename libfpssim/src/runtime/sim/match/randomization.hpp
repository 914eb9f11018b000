// What a reset draws by the seed for a task.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

uint32_t draw_level(const SimView& sim, const Randomization& randomization);
// The listed actor's own, but for what is varied. Each attempt gives another.
Placement draw_placement(const SimView& sim, uint32_t slot, const Randomization& randomization,
                         int attempt);
// Before the actors are added, so that they start with what is drawn.
void draw_parameters(const Sim& sim, const Randomization& randomization);

}  // namespace fpssim
