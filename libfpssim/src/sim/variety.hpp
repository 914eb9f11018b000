// What a reset draws by the seed for a task.
#pragma once

#include "sim/sim.hpp"

namespace fpssim {

uint32_t draw_level(const Sim& sim, const Variety& variety);
// The listed actor's own, but for what is varied. Each attempt gives another.
Placement draw_placement(const Sim& sim, uint32_t slot, const Variety& variety, int attempt);
// Before the actors are added, so that they start with what is drawn.
void draw_parameters(const Sim& sim, const Variety& variety);

}  // namespace fpssim
