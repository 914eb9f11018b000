#pragma once

#include "sim/sim.hpp"

namespace fpssim {

// A fan, a grid or an image: a channel of distances, and then those of classes.
void sense_rays(const Sim& sim, uint32_t slot, const SensorSpec& sensor, float* out);

}  // namespace fpssim
