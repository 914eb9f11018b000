// Getting past other bodies, which the navmesh knows nothing of.
#pragma once

#include "runtime/sim/ai/avoidance.hpp"
#include "runtime/sim/core/sim.hpp"

namespace fpssim {

struct Steering {
  Vec3 move;               // at most of unit length
  bool detours = false;    // round something that will not make way
  bool waits = false;      // for somebody who goes first
  bool makes_way = false;  // it has left its route for somebody
};

Steering steer(const Sim& sim, uint32_t slot, const Leg& leg);

}  // namespace fpssim
