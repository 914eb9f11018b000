// Coloured lines, points and spheres that show what the simulation is doing.
#pragma once

#include <vector>

#include "sim/sim.hpp"

namespace fpssim {

// `kinds` is a sum of FPS_DRAW_ flags.
std::vector<fps_drawing> debug_draw(const Sim& sim, uint32_t kinds);

}  // namespace fpssim
