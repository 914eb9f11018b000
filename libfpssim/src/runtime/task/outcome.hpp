// How the game stands for one agent, whichever team the game's own status speaks for.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// Whether it is in play, or will be if there is another round.
bool will_play(const SimView& sim, const Actor& agent);

// 1 if its team has won; -1 if it has lost, or is knocked out of a game that others play on.
int32_t outcome_for(const SimView& sim, const Actor& agent);

// Whether the team of an agent that is out of the game may yet win it.
bool awaits_verdict(const SimView& sim, const Actor& agent);

}  // namespace fpssim
