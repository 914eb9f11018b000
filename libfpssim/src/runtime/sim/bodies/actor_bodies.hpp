// What other systems and edits may do to an actor's body.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// For a new life.
void start_body(const Sim& sim, uint32_t slot, const Motion& motion, Angles view);
// Moves a living actor to a place that was found for it.
void put_body(const Sim& sim, uint32_t slot, const Motion& motion);
// After a change of its parameters.
void refit_body(const Sim& sim, uint32_t slot);

// In degrees. A pitch is kept within the body's limits.
void set_yaw(const Sim& sim, uint32_t slot, float yaw);
void set_pitch(const Sim& sim, uint32_t slot, float pitch);

// Adds to its velocity, in m/s. An upward part lifts it off the ground.
void push_actor(const Sim& sim, uint32_t slot, Vec3 change);
// The same, and for that many seconds no ladder holds it, nor in quake mode the ground.
void throw_actor(const Sim& sim, uint32_t slot, Vec3 change, float seconds);
// The same for a hit, with a time that grows with its force.
void knock_back(const Sim& sim, uint32_t slot, Vec3 change);
void stop_actor(const Sim& sim, uint32_t slot);
// Notes the button, and returns whether it has been pressed afresh.
bool press_use(const Sim& sim, uint32_t slot, bool is_held);
// So that a held `jump` or `use` counts as pressed afresh.
void release_buttons(const Sim& sim, uint32_t slot);

}  // namespace fpssim
