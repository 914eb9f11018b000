#include "runtime/sim/bodies/actor_moves.hpp"

namespace fpssim {

void note_move(const SimView& sim, uint32_t slot, Vec3 start) {
  Scratch& scratch = sim.scratch;
  const Vec3 position = sim.actor(slot).motion.position;
  const Vec3 moved = scratch.actor_ticks[slot].moved += position - start;
  scratch.widest_move = max(scratch.widest_move, max(std::fabs(moved.x), std::fabs(moved.y)));
  if (scratch.grid.active()) scratch.grid.put(slot, position);
}

float longest_actor_move(const SimView& sim) {
  float longest = 0;
  for (const uint32_t slot : sim.scratch.living)
    longest = max(longest, length_squared(sim.scratch.actor_ticks[slot].moved));
  return std::sqrt(longest);
}

}  // namespace fpssim
