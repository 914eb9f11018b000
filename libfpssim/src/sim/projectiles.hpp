#pragma once

#include "sim/sim.hpp"

namespace fpssim {

void advance_projectiles(const Sim& sim);

}  // namespace fpssim
