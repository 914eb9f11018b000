#pragma once

#include "sim/edits.hpp"

namespace fpssim {

// Changes one parameter of one actor as a `set` edit says, or refuses and changes nothing.
void set_parameter(const Sim& sim, uint32_t slot, const Edit& edit);

// There must be room for it. It takes effect at the next `Sim::apply_overrides`.
void store_override(const Sim& sim, const Override& change);

}  // namespace fpssim
