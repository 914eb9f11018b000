#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

void move_platforms(const Sim& sim);

// `open` holds it at its last waypoint until `close`. `one_round` counts only if it is idle at
// home.
void order_platform(const Sim& sim, uint32_t index, PlatformOrder order);
// Sends one with no hinge evenly to that offset from its start, in at least one tick.
void drive_platform(const Sim& sim, uint32_t index, Vec3 offset, Ticks duration);
// Puts it back at its start.
void reset_platform(const Sim& sim, uint32_t index);
// As it is disabled.
void halt_platform(const Sim& sim, uint32_t index);

}  // namespace fpssim
