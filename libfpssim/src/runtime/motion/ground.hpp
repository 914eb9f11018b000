// Deciding what a body stands on, and the down pass that finds it.
#pragma once

#include "runtime/motion/mover.hpp"

namespace fpssim {

// Which edges may bear a body.
struct Reach {
  const Ground* stepping_from = nullptr;  // on foot: those that it can step onto from here
  float peak = unlimited;                 // otherwise: those that its feet have been above
  float riser_top = -unlimited;           // of the step that it was partway up
};

// For a body that steps from where it is, with nothing under it.
inline Ground level_ground_at(Vec3 feet) { return {unit_z, feet, feet.z, feet.z, {}, true}; }

// The ground that this contact offers to stand on, if any.
std::optional<Ground> support(const Mover& mover, const Contact& contact, const Reach& reach);

// The rim of the ledge that this wall is the side of, if a body on `ground` may step onto it.
std::optional<Vec3> rim_of(const Mover& mover, const Contact& wall, const Ground& ground);

// The best support among the contacts; failing that, the slope or the wedge that they make.
std::optional<Ground> find_ground(const Mover& mover, Vec3 feet, const Contacts& contacts,
                                  const Reach& reach);

// How far an upright move of this length may close on a contact. It lets a body pass a wall that
// is upright but for rounding, without adding to the depth on every tick.
inline float leeway(const Mover& mover, float gap, float length) {
  return max(gap + mover.slop(), 1e-4F * length);
}

struct Descent {
  Vec3 feet;
  std::optional<Ground> ground;
};

// What a down pass slips along: only walls, or all that is too steep to stand on.
enum class Slip { walls, slopes };

// Lowers the body by at most `distance`. The contacts where it stops are left in scratch.at_end.
Descent down_pass(const Mover& mover, Vec3 feet, float distance, const Reach& reach,
                  Slip slip = Slip::walls);

}  // namespace fpssim
