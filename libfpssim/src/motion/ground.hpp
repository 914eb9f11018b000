// Deciding what a body stands on, and the down pass that finds it.
#pragma once

#include "motion/mover.hpp"

namespace fpssim {

// Which edges may bear a body.
struct Reach {
  const Ground* stepping_from = nullptr;  // on foot: those that it can step onto from here
  float peak = unlimited;                 // otherwise: those that its feet have been above
};

// The ground that this contact offers to stand on, if any.
std::optional<Ground> support(const Mover& mover, const Contact& contact, const Reach& reach);

// The best support among the contacts; failing that, the slope or the wedge that they make.
std::optional<Ground> find_ground(const Mover& mover, Vec3 feet, const Contacts& contacts,
                                  const Reach& reach);

struct Descent {
  Vec3 feet;
  std::optional<Ground> ground;
};

// Lowers the body by at most `distance`. The contacts where it stops are left in scratch.at_end.
Descent down_pass(const Mover& mover, Vec3 feet, float distance, const Reach& reach);

}  // namespace fpssim
