// Simulating a replay again, and finding where it first parts from the file.
#pragma once

#include "compiler/support/progress.hpp"
#include "host/record/replay.hpp"
#include "host/record/replay_runner.hpp"

namespace fpssim {

struct Verdict {
  bool ok = true;
  uint32_t first_bad_tick = 0;
  Difference difference;  // if ok, it has only a message
};

Verdict mismatch(uint32_t tick, Difference difference);

// At the replay's start. Another scenario starts from its own reset, so that a changed start is
// noticed too.
ReplayRunner runner_for(const Replay& replay, const Scenario& scenario);

// The recorded inputs are played on `scenario`, which need not be the replay's own.
Verdict verify(const Replay& replay, const Scenario& scenario, const Progress& progress);

// The first tick of that segment whose state a simulation from its keyframe cannot give. The
// verdict is ok if it can give them all.
Verdict verify_segment(const Replay& replay, size_t number);

}  // namespace fpssim
