// The actions that play a player's body as a person would, as well as its `skill` allows.
#pragma once

#include "sim/intent.hpp"

namespace fpssim {

// Mostly where the nearest enemy is, as if it had heard something; otherwise anywhere.
Vec3 place_to_explore(const Mind& mind);
// Takes out the best weapon for the range, and reloads while nobody is in sight.
void ready_weapons(const Mind& mind, Intent& intent);
// Aims, fires, strafes and dodges.
Intent fight(const Mind& mind);

}  // namespace fpssim
