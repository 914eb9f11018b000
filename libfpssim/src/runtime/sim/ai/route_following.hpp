// Walking a Detour route: planning, passing corners, and noticing that it is stuck.
#pragma once

#include "runtime/sim/ai/link_following.hpp"
#include "runtime/sim/core/sim.hpp"

namespace fpssim {

struct Destination {
  Vec3 position;
  float radius = 0;
  uint32_t occupant = no_slot;  // is not steered round
};

Heading head_for(const Sim& sim, uint32_t slot, const Destination& destination);

}  // namespace fpssim
