#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

void move_platforms(const Sim& sim);

}  // namespace fpssim
