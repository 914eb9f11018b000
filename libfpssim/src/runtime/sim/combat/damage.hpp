#pragma once

#include "runtime/sim/combat/health.hpp"
#include "runtime/sim/space/cover.hpp"

namespace fpssim {

// A shot as it arrives.
struct Impact {
  Attack attack;
  HitDetails details;
  float splash_share = 1;
};

// The fps_hit_zone of a point at this height, in m.
uint32_t hit_zone_at(const SimView& sim, uint32_t slot, float z);

// All that follows when a shot arrives: the event, the mark, damage and splash.
void land_shot(const Sim& sim, const Impact& impact, const TraceHit& strike, Vec3 away);
// The same for one that bursts in the open. There must be room behind it, along `back`.
void burst(const Sim& sim, const Impact& impact, Vec3 point, Vec3 back);

}  // namespace fpssim
