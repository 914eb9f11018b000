#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// Where a body means to walk next.
struct Leg {
  Vec3 direction;  // horizontal, of unit length
  float length = 0;
  uint32_t occupant = no_slot;  // is walked into, not round
  bool is_last = true;          // it ends at the goal
};

}  // namespace fpssim
