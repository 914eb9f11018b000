// The ladders and water round an actor.
#pragma once

#include "runtime/motion/media.hpp"
#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// Those in the box that act on such an actor. The next call overwrites them.
Media media_in(const SimView& sim, const ActorParams& params, int32_t team, const Bounds& box);

// What it is in now.
Immersion immersion_of(const SimView& sim, uint32_t slot);

// Whether it hangs on a ladder.
bool is_climbing(const SimView& sim, uint32_t slot, const Immersion& immersion);

// Whether it climbs or swims, and so may never land.
bool is_held_by_medium(const SimView& sim, uint32_t slot);

// What is left of a full breath.
float breath_share(const SimView& sim, uint32_t slot);

}  // namespace fpssim
