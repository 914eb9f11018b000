// Observations. Making one changes nothing and allocates nothing.
#pragma once

#include "runtime/sense/sensor_type.hpp"

namespace fpssim {

std::span<const SensorType* const> sensor_types();

// Writes task.observation_size numbers: all zero for no_slot. The dead sense from where they fell.
void observe(const SimView& sim, uint32_t slot, const TaskSpec& task, float* out);

}  // namespace fpssim
