// Coloured lines, points and spheres that show what the simulation is doing.
#pragma once

#include "runtime/memory/sink.hpp"
#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// `kinds` is a sum of FPS_DRAW_ flags.
void debug_draw(const SimView& sim, uint32_t kinds, Sink<fps_drawing> out);

}  // namespace fpssim
