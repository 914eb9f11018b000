// Starting a game, its clock, and ending it.
#pragma once

#include "runtime/sim/core/refusal.hpp"
#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// On the level that the seed picks if `level` is negative. After a failure the state is unusable.
std::optional<StartFailure> start_game(const Sim& sim, uint64_t seed, int32_t level,
                                       const Randomization& randomization);

// The seed of the game that follows when none is given.
constexpr uint64_t next_seed(uint64_t seed) { return combine(seed, 0); }
// An edit: chance follows another seed from now on.
void reseed(const Sim& sim, uint64_t seed);

void advance_clock(const Sim& sim);

// Lets the game mode react to the tick, and ends the game if it says so.
void apply_game_mode(const Sim& sim);

}  // namespace fpssim
