#pragma once

#include "sim/sim.hpp"

namespace fpssim {

// Actors turn, then move, in id order.
void move_actors(const Sim& sim);

}  // namespace fpssim
