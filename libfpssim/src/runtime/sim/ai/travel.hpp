// Going somewhere, for a brain's actions.
#pragma once

#include "runtime/sim/ai/brain_context.hpp"
#include "runtime/sim/ai/intent.hpp"
#include "runtime/sim/ai/route_following.hpp"

namespace fpssim {

// Heads for a place, looking where it goes, and notes whether it has arrived.
Intent travel(const BrainContext& context, const Destination& destination);

// A random place that the actor can reach.
Vec3 random_goal(const BrainContext& context, Random& random);

}  // namespace fpssim
