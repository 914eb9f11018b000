#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// Each living actor gets the caller's Input, or else its script's, its policy's or its brain's.
void choose_inputs(const Sim& sim, std::span<const ActorInput> given);
// For a tick in which only that one acts, and nobody thinks.
void take_input_alone(const Sim& sim, const ActorInput& given);

}  // namespace fpssim
