#pragma once

#include "runtime/sim/core/refusal.hpp"
#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// One tick of a game that is playing. It allocates nothing, and fills in `sim.output`.
void tick(const Sim& sim, std::span<const ActorInput> given);

// What of a tick one actor does by itself, and the platforms. Its shots still hurt others.
void tick_alone(const Sim& sim, const ActorInput& given);

// As `start_game`, with the triggers on `start`.
std::optional<StartFailure> reset(const Sim& sim, uint64_t seed, int32_t level,
                                  const Randomization& randomization);

}  // namespace fpssim
