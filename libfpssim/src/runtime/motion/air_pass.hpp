#pragma once

#include "runtime/motion/mover.hpp"

namespace fpssim {

// Moves a body that falls, jumps or slides, from where scratch.at_start was found. It ends early
// on ground to stand on. `peak` is the highest that the feet have been in this flight.
Outcome air_pass(const Mover& mover, Vec3 feet, Vec3 move, Vec3 velocity, float peak);

// The same for a flying body, which glides along whatever it meets and never lands.
Outcome fly_pass(const Mover& mover, Vec3 feet, Vec3 move, Vec3 velocity);

}  // namespace fpssim
