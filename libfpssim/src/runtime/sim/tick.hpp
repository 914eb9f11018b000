#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// One tick of a game that is playing. It allocates nothing, and fills in `sim.output`.
void tick(const Sim& sim, std::span<const ActorInput> given);

}  // namespace fpssim
