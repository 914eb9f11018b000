#pragma once

#include "runtime/sim/core/refusal.hpp"
#include "runtime/sim/core/sim.hpp"

namespace fpssim {

std::optional<StartFailure> start_pickups(const Sim& sim);
void collect_pickups(const Sim& sim);

// `rounds` is as in its row.
void put_pickup(const Sim& sim, uint32_t index, Vec3 position, int32_t rounds = 0);
// It does not come back by itself.
void take_pickup_away(const Sim& sim, uint32_t index);

// Where it last lay, or at a new place if that is random.
Refusal put_out(const Sim& sim, uint32_t index);

}  // namespace fpssim
