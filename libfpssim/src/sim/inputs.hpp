#pragma once

#include "sim/sim.hpp"

namespace fpssim {

// An Input from the caller.
struct Drive {
  uint32_t slot;
  Input input;
};

// Each living actor gets the caller's Input, else its script's, else its brain's, else none.
void choose_inputs(const Sim& sim, std::span<const Drive> drives);

}  // namespace fpssim
