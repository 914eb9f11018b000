// The actions that play a player's body as a person would, as well as its `skill` allows.
#pragma once

#include "runtime/sim/ai/brain_context.hpp"
#include "runtime/sim/ai/intent.hpp"

namespace fpssim {

// Mostly where the nearest enemy is, as if it had heard something; otherwise anywhere.
Vec3 place_to_explore(const BrainContext& context);
// Takes out the best weapon for the range, and reloads while nobody is in sight.
void ready_weapons(const BrainContext& context, Intent& intent);
// Aims, fires, strafes and dodges.
Intent fight(const BrainContext& context);

}  // namespace fpssim
