// Finding a place that an enemy cannot see. A threat is where that enemy's feet are.
#pragma once

#include "runtime/sim/ai/brain_context.hpp"

namespace fpssim {

// A hiding place is reached within this many metres.
inline constexpr float hiding_radius = 0.2F;

// Whether the body would be out of sight with its feet at that place.
bool is_hidden_at(const BrainContext& context, Vec3 place, Vec3 threat);
// A near one, with no long way round and none past the threat.
std::optional<Vec3> find_cover(const BrainContext& context, Vec3 threat, float farthest);

}  // namespace fpssim
