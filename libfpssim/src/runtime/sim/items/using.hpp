#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// A fresh press of `use` reports what the eye meets within reach, and starts a door that waits for
// it.
void use_things(const Sim& sim);

}  // namespace fpssim
