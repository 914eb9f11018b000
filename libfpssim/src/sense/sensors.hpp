// Observations. Making one changes nothing and allocates nothing.
#pragma once

#include "sim/sim.hpp"

namespace fpssim {

// Writes task.observation_size numbers: all zero for no_slot. The dead sense from where they fell.
void observe(const Sim& sim, uint32_t slot, const TaskSpec& task, float* out);

}  // namespace fpssim
