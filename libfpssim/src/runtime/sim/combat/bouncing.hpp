// The flight of a projectile that bounces, such as a grenade.
#pragma once

#include "runtime/sim/core/sim.hpp"
#include "runtime/sim/space/trace.hpp"

namespace fpssim {

// Moves it through one tick, keeping `bounce` of its speed at each surface. It stops short at the
// first body in its way, and returns that.
std::optional<TraceHit> bounce_along(const Sim& sim, Projectile& projectile, float bounce,
                                     Filter filter);

}  // namespace fpssim
