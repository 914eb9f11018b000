// The ladders and water round an actor.
#pragma once

#include "runtime/motion/media.hpp"
#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// Those in the box that act on the actor. The next call overwrites them.
Media media_in(const SimView& sim, uint32_t slot, const Bounds& box);

// What it is in now.
Immersion immersion_of(const SimView& sim, uint32_t slot);

// Whether it hangs on a ladder.
bool is_climbing(const SimView& sim, uint32_t slot, const Immersion& immersion);

// The seconds for which it can still stay under water.
float breath_left(const SimView& sim, uint32_t slot);
// The same as a share of a full breath.
float breath_share(const SimView& sim, uint32_t slot);

}  // namespace fpssim
