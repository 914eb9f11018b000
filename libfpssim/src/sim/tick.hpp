#pragma once

#include "sim/inputs.hpp"

namespace fpssim {

inline bool is_playing(const Game& game) { return game.status == FPS_PLAYING; }

// One tick of a game that is playing. It allocates nothing, and leaves its events and the inputs
// that were applied in the scratch.
void tick(const Sim& sim, std::span<const Drive> drives);

}  // namespace fpssim
