// Simulating a replay again.
#pragma once

#include "record/replay.hpp"
#include "record/state_difference.hpp"

namespace fpssim {

struct Verdict {
  bool ok = true;
  uint32_t first_bad_tick = 0;
  Difference difference;  // if ok, it has only a message
};

// With a `scenario`, the recorded inputs are played on that one.
Verdict verify(const Replay& replay, const Model* scenario);

// Where the second first parts from the first.
Verdict diff(const Replay& a, const Replay& b);

}  // namespace fpssim
