// Simulating a replay again.
#pragma once

#include "record/replay.hpp"

namespace fpssim {

struct Verdict {
  bool ok = true;
  uint32_t first_bad_tick = 0;
  std::string message;
};

// With a `scenario`, the recorded inputs are played on that one.
Verdict verify(const Replay& replay, const Model* scenario);

std::vector<std::byte> state_at(const Replay& replay, uint32_t frame);

}  // namespace fpssim
