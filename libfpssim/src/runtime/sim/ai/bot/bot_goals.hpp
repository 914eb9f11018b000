// Where a bot wants to go, and why.
#pragma once

#include "runtime/sim/ai/brain_context.hpp"
#include "runtime/sim/ai/clues.hpp"
#include "runtime/sim/ai/route_following.hpp"

namespace fpssim {

// Keeps or changes the brain's `purpose` and `destination`.
void update_destination(const BrainContext& context);
Destination destination_of(const BrainContext& context);

// The latest clue, unless it is old or has been followed up.
std::optional<Clue> expected_enemy(const BrainContext& context);

}  // namespace fpssim
