#pragma once

#include "sim/sim.hpp"

namespace fpssim {

struct Angles {
  float yaw;
  float pitch;
};

Angles turned(Angles view, const Input& input, const BodyParams& body);

// Actors turn, then move, in id order.
void move_actors(const Sim& sim);

}  // namespace fpssim
