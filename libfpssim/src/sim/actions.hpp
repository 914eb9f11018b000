// What a brain does in each kind of state.
#pragma once

#include "sim/intent.hpp"
#include "sim/route_following.hpp"

namespace fpssim {

Intent act(const Mind& mind, const MachineState& state);

// Heads for a place, looking where it goes, and notes whether it has arrived.
Intent travel(const Mind& mind, const Destination& destination);
// A random place that the actor can reach.
Vec3 random_goal(const Mind& mind, Random& random);

}  // namespace fpssim
