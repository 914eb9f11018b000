// The short way through a move, for a body that touches nothing but one plane of the level.
#pragma once

#include "runtime/motion/move_request.hpp"
#include "runtime/motion/mover.hpp"
#include "runtime/schema/motion_state.hpp"

namespace fpssim {

// Makes the whole move and returns true, or else changes only the body's open-floor cache.
bool move_on_open_floor(const ActorParams& params, Motion& motion, const MoveRequest& request,
                        const Obstacles& obstacles, MotionScratch& scratch);

}  // namespace fpssim
