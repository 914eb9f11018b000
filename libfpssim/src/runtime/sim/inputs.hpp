#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// Each living actor gets the caller's Input, else its script's, else its brain's, else none.
void choose_inputs(const Sim& sim, std::span<const ActorInput> given);

}  // namespace fpssim
