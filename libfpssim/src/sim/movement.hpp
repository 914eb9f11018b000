#pragma once

#include "math/functions.hpp"
#include "sim/sim.hpp"

namespace fpssim {

Angles turned(Angles view, const Input& input, const BodyParams& body);

// Actors turn, then move, in id order.
void move_actors(const Sim& sim);

// Call it once an actor has moved from `start`, for the grid and for what is swept along its move.
void note_move(const Sim& sim, uint32_t slot, Vec3 start);
// On this tick, in metres.
float longest_actor_move(const Sim& sim);

}  // namespace fpssim
