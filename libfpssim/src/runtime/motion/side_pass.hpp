// The horizontal part of a move on foot: it rides on floors and slides along everything else.
#pragma once

#include "runtime/motion/mover.hpp"

namespace fpssim {

// Upright planes that a retry keeps to, found by where an earlier try came down.
using Barriers = FixedList<Limit, 4>;

struct Stride {
  Vec3 move;      // horizontal
  Vec3 velocity;  // horizontal
  const Ground& ground;
  const Barriers& barriers;  // on the feet's position
};

struct SideOutcome {
  Vec3 feet;
  Vec3 velocity;
  float clearing_height = -unlimited;  // with its feet this high it would pass the ledges it met
};

// `base` is the normal of the plane to move along. The contacts at `feet` are in scratch.in_pass.
SideOutcome side_pass(const Mover& mover, Vec3 feet, Vec3 base, const Stride& stride);

}  // namespace fpssim
