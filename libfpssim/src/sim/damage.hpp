#pragma once

#include "sim/trace.hpp"

namespace fpssim {

// Takes health down to zero and no further, and returns what was lost.
float lose_health(float& health, float damage);
// What falls below this height is lost.
float abyss_of(const Sim& sim);

// One hit on an actor, with knockback along the horizontal part of `away`. Returns the health that
// it lost.
float take_hit(const Sim& sim, uint32_t slot, const Attack& attack, Vec3 away);

// The same, reported as an event.
void hurt(const Sim& sim, uint32_t slot, const Attack& attack, Vec3 away, Vec3 point);

// All that follows when a shot arrives: the event, the mark, damage and splash.
void land_shot(const Sim& sim, const Attack& attack, const Strike& strike, Vec3 away);

}  // namespace fpssim
