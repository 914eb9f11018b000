#include "runtime/sim/bodies/actor_moves.hpp"

namespace fpssim {

float longest_actor_move(const SimView& sim) {
  float longest = 0;
  for (const uint32_t slot : sim.scratch.living)
    longest = max(longest, length_squared(sim.scratch.actor_ticks[slot].moved));
  return std::sqrt(longest);
}

}  // namespace fpssim
