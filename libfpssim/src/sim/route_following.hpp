// Walking a Detour route: planning, passing corners, and noticing that it is stuck.
#pragma once

#include "sim/sim.hpp"

namespace fpssim {

struct Heading {
  Vec3 move;             // at most of unit length
  Vec3 facing;           // along the route, wherever it has to step
  bool arrived = false;  // at the goal, or as near as it can get
  bool jump = false;
};

struct Destination {
  Vec3 position;
  float radius = 0;
  uint32_t occupant = no_slot;  // is not steered round
};

Heading head_for(const Sim& sim, uint32_t slot, const Destination& destination);

// Null if the level has none.
const Navmesh* navmesh_of(const Sim& sim, uint32_t slot);

}  // namespace fpssim
