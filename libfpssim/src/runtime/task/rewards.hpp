// An agent's account of a step. It is kept in the scratch, so a task adds nothing to the state.
#pragma once

#include "runtime/sim/core/tick_output.hpp"

namespace fpssim {

RewardTally open_tally(const SimView& sim, uint32_t slot, const TaskSpec& task);
// After each tick of the step.
void count_tick(const SimView& sim, const TickOutput& output, RewardTally& tally);
void close_tally(const SimView& sim, RewardTally& tally, const TaskSpec& task);
// Once all of the scratch's are closed. It also writes each of the task's terms, unless that is
// null.
double reward_for(const SimView& sim, const RewardTally& tally, const TaskSpec& task,
                  double* terms);

// For every open tally, an event that a full list has left out.
void count_unlisted_event(const SimView& sim, const Event& event);

}  // namespace fpssim
