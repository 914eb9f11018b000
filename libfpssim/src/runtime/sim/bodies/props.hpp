// Props: pushed, shot, falling, sliding and asleep.
#pragma once

#include "runtime/sim/core/refusal.hpp"
#include "runtime/sim/core/sim.hpp"

namespace fpssim {

std::optional<StartFailure> start_props(const Sim& sim);
// After an actor's move, at which it had this velocity and wished for that one.
void push_props(const Sim& sim, uint32_t slot, Vec3 velocity, Vec3 wish);
void move_props(const Sim& sim);
// The attack's impulse acts along `direction`, which has unit length.
void hit_prop(const Sim& sim, uint32_t index, const Attack& attack, Vec3 direction, Vec3 point);

bool is_asleep(const SimView& sim, const Prop& prop);

}  // namespace fpssim
