#pragma once

#include "runtime/motion/mover.hpp"

namespace fpssim {

// How far a body on foot is lowered to keep it on the ground, after a move of this length.
float snap_distance(const ActorParams& params, float move_length);

// Moves a body that stands on `ground` by a horizontal `move`, from where scratch.at_start was
// found: along the ground if that is free, and otherwise up, across and down.
Outcome walk(const Mover& mover, Vec3 feet, const Ground& ground, Vec3 move, Vec3 velocity);

}  // namespace fpssim
