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

// Plays the recorded inputs and edits on this model, into a new file.
void record_again(const Replay& replay, const Model& model, const std::string& path,
                  bool has_track);

// Where the second first parts from the first.
Verdict diff(const Replay& a, const Replay& b);

}  // namespace fpssim
