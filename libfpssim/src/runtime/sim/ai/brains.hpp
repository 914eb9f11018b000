// Runs the state machines.
#pragma once

#include "runtime/sim/ai/intent.hpp"

namespace fpssim {

// Null for an actor with no brain.
const MachineState* brain_state(const SimView& sim, uint32_t slot);
// For a new life.
void start_brain(const Sim& sim, uint32_t slot);
// An edit, which the next tick reports. The state is one of its own machine's.
void set_brain_state(const Sim& sim, uint32_t slot, const MachineState& state);
void report_state_set_by_edit(const Sim& sim, uint32_t slot);
// After it has been moved to somewhere else.
void clear_route(const Sim& sim, uint32_t slot);

// Perceives, and takes at most one transition. Returns the slot of its target, or no_slot.
uint32_t watch(const Sim& sim, uint32_t slot);
// It watches, and then says what it wants.
Intent think(const Sim& sim, uint32_t slot);
// Takes the first transition that waits for its death and holds.
void notice_death(const Sim& sim, uint32_t slot);

}  // namespace fpssim
