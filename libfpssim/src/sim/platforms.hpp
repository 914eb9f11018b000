#pragma once

#include "sim/sim.hpp"

namespace fpssim {

void move_platforms(const Sim& sim);

}  // namespace fpssim
