// Which pickups a bot wants.
#pragma once

#include "runtime/sim/ai/brain_context.hpp"

namespace fpssim {

// The nearest pickup that it has a use for and can reach without being hurt or trapped.
std::optional<Vec3> wanted_pickup(const BrainContext& context);
// The same, of those that come before hunting: health when it is badly hurt, rounds when it has
// none, and health or a new weapon that lies near. It passes over those that a threat is much
// nearer to.
std::optional<Vec3> urgent_pickup(const BrainContext& context, std::optional<Vec3> threat);
// Whether one that it has a use for lies at this place.
bool is_pickup_at(const BrainContext& context, Vec3 place);

// Whether it can get to a place, and is neither hurt nor trapped there.
bool is_safe_to_visit(const BrainContext& context, Vec3 place);
bool is_badly_hurt(const BrainContext& context);

}  // namespace fpssim
