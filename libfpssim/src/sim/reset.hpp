#pragma once

#include "sim/sim.hpp"

namespace fpssim {

// Starts a game, on the level that the seed picks if `level` is negative. It throws, naming the
// actor, if one has no room; the state is then unusable.
void reset(const Sim& sim, uint64_t seed, int32_t level, const Variety& variety);

inline void reset(const Sim& sim, uint64_t seed, int32_t level) {
  reset(sim, seed, level, sim.model.task.variety);
}

// Refuses a level that is neither one of the model's nor FPS_ANY_LEVEL.
void check_level(const Model& model, int64_t level);

// The seed of the game that follows when none is given.
constexpr uint64_t next_seed(uint64_t seed) { return combine(seed, 0); }

}  // namespace fpssim
