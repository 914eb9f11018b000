// Moving one prop without letting it into anything.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// The part of `move` that the prop can make, and what it takes to leave anything that it is in.
// What it then lies against is left in scratch.prop_contacts. `carrier` is the prop itself or
// something under it: that, and all that it carries, does not block. Nothing if it is squeezed.
std::optional<Vec3> allowed_prop_move(const SimView& sim, uint32_t index, Vec3 move,
                                      uint32_t carrier);

}  // namespace fpssim
