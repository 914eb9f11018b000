#pragma once

#include "runtime/sim/core/sim.hpp"
#include "runtime/sim/space/cover.hpp"

namespace fpssim {

// All that follows when a shot arrives: the event, the mark, damage and splash.
void land_shot(const Sim& sim, const Attack& attack, const TraceHit& strike, Vec3 away);

}  // namespace fpssim
