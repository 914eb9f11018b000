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

// At rest, and by default with all its health.
void put_prop(const Sim& sim, uint32_t index, Vec3 position,
              std::optional<float> health = std::nullopt);
// It keeps its place and its health, for when it is put back.
void take_prop_away(const Sim& sim, uint32_t index);
// Those near the object `gone`, which was within the box.
void wake_props(const Sim& sim, const Bounds& box, uint32_t gone);
// Those that the object `come` has appeared round go the shortest free way out of its box.
void clear_props_out(const Sim& sim, const Bounds& box, uint32_t come);
// Adds to its velocity, in m/s.
void push_prop(const Sim& sim, uint32_t index, Vec3 change);

// To more than 0, for one that can be destroyed.
void set_prop_health(const Sim& sim, uint32_t index, float health);

}  // namespace fpssim
