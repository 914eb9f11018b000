// Where a walker may step when it leaves its route.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// Whether the harm at this horizontal offset from its feet is worth less than the trouble that it
// is in: a metre's walk, and more each time that it has been stuck.
bool is_bearable_step(const SimView& sim, uint32_t slot, Vec3 offset);

// The same, and there is a floor.
bool is_safe_step(const SimView& sim, uint32_t slot, Vec3 offset);

}  // namespace fpssim
