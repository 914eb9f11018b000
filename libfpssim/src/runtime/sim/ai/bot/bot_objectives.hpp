// What a bot does for its team where there are flags or control zones. Like any player, it is
// told where those are.
#pragma once

#include "runtime/sim/ai/brain_context.hpp"

namespace fpssim {

struct Objective {
  Vec3 place;
  bool is_urgent = false;         // it goes there even through a fight
  bool is_nearby_enough = false;  // it guards or escorts, and need not stand on the place
  bool is_raid = false;           // it should not come by the way that the enemy expects
};

std::optional<Objective> objective_of(const BrainContext& context);

}  // namespace fpssim
