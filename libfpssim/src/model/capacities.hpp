#pragma once

#include "model/defaults.hpp"
#include "model/model.hpp"

namespace fpssim {

// Slots beyond those that a scenario needs.
int64_t spare_actors(const Defaults& defaults);

// Fills in the capacities that the scenario left open, and lays out the state.
void plan_state(Model& model, const Capacity& given);

}  // namespace fpssim
