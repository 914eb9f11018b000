// Getting past other bodies, which the navmesh knows nothing of.
#pragma once

#include "sim/sim.hpp"

namespace fpssim {

// Where a body means to walk next.
struct Leg {
  Vec3 direction;  // horizontal, of unit length
  float length = 0;
  uint32_t occupant = no_slot;  // is walked into, not round
};

struct Steering {
  Vec3 move;             // at most of unit length
  bool detours = false;  // round something that will not make way
  bool waits = false;    // for somebody who goes first
};

// Notes where everybody is going, before any brain changes its route.
void note_errands(const Sim& sim);

Steering steer(const Sim& sim, uint32_t slot, const Leg& leg);

}  // namespace fpssim
