#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// Reports who enters and leaves, and hurts, launches and teleports them.
void apply_zones(const Sim& sim);

// For a new life; it reports nothing.
void leave_all_zones(const Sim& sim, uint32_t slot);

// By its offset from where the scenario has it, in metres.
void put_zone(const Sim& sim, uint32_t index, Vec3 offset);
// Once a tick, for a control zone: `team` is alone in it, or nobody is. Returns whether that team
// has now held it for another whole second.
bool hold_zone(const Sim& sim, uint32_t index, std::optional<int32_t> team);

}  // namespace fpssim
