// An agent's account of a step. It is kept in the scratch, so a task adds nothing to the state.
#pragma once

#include "sim/sim.hpp"

namespace fpssim {

Tally open_tally(const Sim& sim, uint32_t slot, const TaskSpec& task);
// After each tick of the step.
void count_tick(const Sim& sim, Tally& tally);
// Returns the reward, and writes each of the task's terms unless `terms` is null.
double close_tally(const Sim& sim, Tally& tally, const TaskSpec& task, double* terms);

}  // namespace fpssim
