// From a caller's names and numbers to what they stand for. Errors offer the nearest name.
#pragma once

#include "compiler/scenario/scenario.hpp"
#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// These give a slot.
uint32_t require_actor(const SimView& sim, std::string_view name);
uint32_t require_actor(const SimView& sim, uint32_t id);
uint32_t require_living(const SimView& sim, uint32_t id);

// The index of its profile.
uint32_t require_archetype(const Scenario& scenario, std::string_view name);
// Refuses a level that is neither one of the model's nor FPS_ANY_LEVEL.
void check_level(const Model& model, int64_t level);

}  // namespace fpssim
