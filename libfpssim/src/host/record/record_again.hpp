#pragma once

#include "compiler/support/progress.hpp"
#include "host/record/replay.hpp"

namespace fpssim {

// Plays the recorded inputs and edits on this model, into a new file. It keeps every one of them,
// also those that have no effect because their actor has died or the game has ended.
void record_again(const Replay& replay, const Scenario& scenario, const std::string& path,
                  bool has_track, const Progress& progress);

}  // namespace fpssim
