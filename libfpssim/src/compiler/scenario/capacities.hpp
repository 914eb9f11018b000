#pragma once

#include "compiler/scenario/defaults.hpp"
#include "compiler/scenario/scenario.hpp"
#include "runtime/model/model.hpp"

namespace fpssim {

// Slots beyond those that a scenario needs.
int64_t spare_actors(const Defaults& defaults);

// Fills in the capacities that the scenario left open, and lays out the state.
void plan_state(Scenario& scenario, const Capacity& given);

// Refuses a need that the scenario would have made room for, had it been written there.
void check_room_for_projectiles(int64_t count, const Model& model);
void check_room_for(const Randomization& randomization, const Scenario& scenario);

}  // namespace fpssim
