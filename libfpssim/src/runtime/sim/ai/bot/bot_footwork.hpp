// A bot's short steps off its route. The ground of each is tried before it is begun.
#pragma once

#include "runtime/sim/ai/brain_context.hpp"
#include "runtime/sim/ai/intent.hpp"

namespace fpssim {

bool is_stepping(const BrainContext& context);
void take_step(const BrainContext& context, Intent& intent);

// Each of these may begin a step.
// Sideways to the enemy, and toward the range that suits its weapon.
void strafe(const BrainContext& context);
// Out of the path of a projectile that it sees.
void dodge(const BrainContext& context);
// Any safe way, when its route is getting it nowhere.
void break_free(const BrainContext& context);

// Lets go of the controls if it would otherwise slide into a zone that hurts as it turns.
void brake_before_harm(const BrainContext& context, Intent& intent);

}  // namespace fpssim
