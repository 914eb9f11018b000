#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// Counts how long each actor's eyes have been under water, and drowns those who are out of breath.
void breathe(const Sim& sim);

}  // namespace fpssim
