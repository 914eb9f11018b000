// Quake III's friction and acceleration. As in the game they act once a step, and the body then
// moves at its new velocity.
#pragma once

#include "runtime/motion/media.hpp"
#include "runtime/motion/travel.hpp"
#include "runtime/schema/motion_state.hpp"
#include "runtime/schema/movement.hpp"

namespace fpssim {

Travel quake_on_ground(const MovementParams& movement, Vec3 velocity, const Wish& wish,
                       WaterLevel water, float dt);
// Horizontally. It also serves for a body that slips along the ground.
Travel quake_in_air(const MovementParams& movement, Vec3 velocity, const Wish& wish, float dt);
Travel quake_in_water(const MovementParams& movement, Vec3 velocity, Vec3 wish, WaterLevel water,
                      float dt);

// The wish, no faster than `pace`, that takes its horizontal velocity nearest to the wanted one in
// one step. With it, a brain can steer such a body as it does one in walk mode.
Vec3 quake_wish_for(const MovementParams& movement, const Motion& motion, Vec3 wanted, bool jumps,
                    float pace, float dt);

}  // namespace fpssim
