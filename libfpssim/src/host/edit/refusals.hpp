// Puts the runtime's refusals into words.
#pragma once

#include <string>

#include "runtime/sim/core/refusal.hpp"
#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// For a place that was refused: completes the sentence "it cannot be placed: ...".
const char* describe(Refusal refusal);

// Throws unless there is no refusal. `subject` is who was to be placed.
void check_refusal(const Model& model, Refusal refusal, const std::string& subject);

// As `reset`, but it throws, naming what has no place.
void start_or_throw(const Sim& sim, uint64_t seed, int32_t level,
                    const Randomization& randomization);
inline void start_or_throw(const Sim& sim, uint64_t seed, int32_t level) {
  start_or_throw(sim, seed, level, sim.model.task.randomization);
}

}  // namespace fpssim
