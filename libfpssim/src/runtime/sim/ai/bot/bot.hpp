// The actions that play a player's body as a person would, as well as its `skill` allows.
#pragma once

#include "runtime/sim/ai/brain_context.hpp"
#include "runtime/sim/ai/intent.hpp"

namespace fpssim {

// Goes where it wants to be, aiming where it expects an enemy.
Intent explore(const BrainContext& context);
// Shoots at the enemy that it sees, as it strafes, closes in or retreats.
Intent fight(const BrainContext& context);

}  // namespace fpssim
