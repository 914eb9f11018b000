#pragma once

#include "model/model.hpp"

namespace fpssim {

// Fills in the capacities that the scenario left open, and lays out the state.
void plan_state(Model& model, const Capacity& given);

}  // namespace fpssim
