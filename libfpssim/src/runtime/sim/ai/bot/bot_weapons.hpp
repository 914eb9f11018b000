// How a bot chooses a weapon, aims and fires.
#pragma once

#include "runtime/sim/ai/brain_context.hpp"
#include "runtime/sim/ai/intent.hpp"

namespace fpssim {

// The distance at which it likes to fight with the weapon in hand; nothing if it cannot shoot.
std::optional<float> fighting_range(const BrainContext& context);
// Whether it is reloading, or will soon have to.
bool needs_reload(const BrainContext& context);
// Takes out the best weapon for the range, and reloads while nobody is in sight.
void ready_weapons(const BrainContext& context, Intent& intent);
// At the target, which it sees.
void aim_and_fire(const BrainContext& context, Intent& intent);
// At where an enemy was a moment ago, if it has a grenade in hand.
void throw_at_hidden_enemy(const BrainContext& context, Intent& intent);

}  // namespace fpssim
