// Edits that enable, disable, move, make and remove objects. Positions are of their undersides.
#pragma once

#include "runtime/sim/core/refusal.hpp"
#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// Every object as the scenario has it, for a new game or round.
std::optional<StartFailure> start_objects_that_block(const Sim& sim);
std::optional<StartFailure> start_other_objects(const Sim& sim);

// It also brings back a prop that was destroyed, or a pickup that was taken.
Refusal enable_object(const Sim& sim, const ObjectRef& object);
// With `removed`, it is for good, and a copy is free to be made again.
Refusal disable_object(const Sim& sim, const ObjectRef& object, ObjectStatus status);

// These two are for props, pickups and zones.
Refusal move_object(const Sim& sim, const ObjectRef& object, Vec3 position);
Refusal spawn_object(const Sim& sim, const ObjectRef& like, Vec3 position);

}  // namespace fpssim
