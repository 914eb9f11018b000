// Runs the state machines.
#pragma once

#include "sim/intent.hpp"

namespace fpssim {

// Null for an actor with no brain.
const MachineState* brain_state(const Sim& sim, uint32_t slot);
// With no event.
void enter_state(const Sim& sim, uint32_t slot, uint32_t key);
void report_state_change(const Sim& sim, uint32_t slot, uint32_t previous_key);

// Perceives and takes at most one transition. If `acts`, it also returns what it wants.
Intent think(const Sim& sim, uint32_t slot, bool acts);
// Takes the first transition that waits for its death and holds.
void notice_death(const Sim& sim, uint32_t slot);

}  // namespace fpssim
