// When triggers fire.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// Those on this tick's events, in order; then timers that are due, the script's, and those on
// `tick`.
void run_triggers(const Sim& sim);
// Once a game or a round is set up. Timers of the last round are forgotten.
void run_start_triggers(const Sim& sim);

}  // namespace fpssim
