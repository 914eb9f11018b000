// What a brain does in each kind of state.
#pragma once

#include "runtime/sim/ai/brain_context.hpp"
#include "runtime/sim/ai/intent.hpp"

namespace fpssim {

Intent act(const BrainContext& context, const MachineState& state);

}  // namespace fpssim
