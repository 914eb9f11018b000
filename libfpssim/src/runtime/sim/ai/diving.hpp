// How a brain keeps from drowning. Routes lead along the bottom of water, so it goes up for air
// now and then, and turns back where there is none.
#pragma once

#include "runtime/motion/media.hpp"
#include "runtime/sim/ai/traveller.hpp"

namespace fpssim {

// For a swimmer that is on no swimming link and would move this way: its move, up or down.
Vec3 dive_or_surface(const SimView& sim, uint32_t slot, const Immersion& immersion, Vec3 move);

// Where it last had air, if it is short of breath under a roof and not on its way out.
std::optional<Vec3> way_back_to_air(const SimView& sim, uint32_t slot);

// What a route to `goal` pays for the parts of this water from which there is no going up for air.
RouteObstacle airless_obstacle(const SimView& sim, const Traveller& traveller,
                               const ZoneSpec& water, Vec3 goal);

}  // namespace fpssim
