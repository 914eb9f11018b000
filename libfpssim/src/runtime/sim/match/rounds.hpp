#pragma once

#include "runtime/sim/core/sim.hpp"
#include "runtime/sim/match/standings.hpp"

namespace fpssim {

// Counts the result of a round. Returns true if that also ends the game, with `result` as it now
// is. Otherwise it begins the next round, in which only scores, variables and overrides are kept.
bool finish_round(const Sim& sim, GameResult& result);

}  // namespace fpssim
