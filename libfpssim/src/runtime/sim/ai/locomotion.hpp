// Fitting what a brain wants to the way that its body moves where it is. The rest of a brain can
// then think of it as a walker on dry land.
#pragma once

#include "runtime/sim/ai/intent.hpp"

namespace fpssim {

void fit_to_body(const SimView& sim, uint32_t slot, Intent& intent);

}  // namespace fpssim
