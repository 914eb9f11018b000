#pragma once

#include "runtime/math/functions.hpp"
#include "runtime/sim/core/sim.hpp"

namespace fpssim {

Angles turned(Angles view, const Input& input, const BodyParams& body);

// Actors turn, then move, in id order.
void move_actors(const Sim& sim);

}  // namespace fpssim
