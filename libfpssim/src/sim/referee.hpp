#pragma once

#include "sim/sim.hpp"

namespace fpssim {

// Decides, by the rules, whether the game has ended.
void judge(const Sim& sim);

}  // namespace fpssim
