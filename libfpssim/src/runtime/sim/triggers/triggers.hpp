// When triggers fire.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// Those on this tick's events, in order; then timers that are due, the script's, and those on
// `tick`.
void run_triggers(const Sim& sim);
// Once a game is set up.
void run_start_triggers(const Sim& sim);
// Once a later round is. It forgets the timers, reports `round`, and runs the triggers on that
// before those on `start`, which may reset the last round's variables.
void announce_round(const Sim& sim);

}  // namespace fpssim
