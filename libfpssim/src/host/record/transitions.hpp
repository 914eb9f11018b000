// A replay as the steps of a task.
#pragma once

#include "compiler/support/progress.hpp"
#include "host/record/replay.hpp"
#include "runtime/task/episode.hpp"

namespace fpssim {

// Simulates it again. It writes the first `capacity` steps as if each were a world of `step`, with
// what was seen after it in `final_observations`, and returns how many there are.
size_t list_transitions(const Replay& replay, const TaskStep& step, float* actions, size_t capacity,
                        const Progress& progress);

}  // namespace fpssim
