// What lies on a prop.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// In kg: its own mass and that of all that it carries. It overwrites scratch.near.
float laden_mass(const SimView& sim, uint32_t index);

}  // namespace fpssim
