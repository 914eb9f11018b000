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

// An edit: the next verdict is this one. With no winner, it is a draw. The first such order stands.
void order_end(const Sim& sim, std::optional<int32_t> winner);

// The game mode's scoring.
void react_to_tick(const Sim& sim);
// Ends the game, or the round, if the mode says so. Returns whether a new round has begun.
bool judge_game(const Sim& sim);

}  // namespace fpssim
