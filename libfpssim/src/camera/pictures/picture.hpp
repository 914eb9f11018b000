// The kinds of picture, each a sensor's `draw`.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

void draw_view(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out);
void draw_image(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out);
void draw_map(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out);

}  // namespace fpssim
