// How much room a scenario's statements ask for by default.
#pragma once

#include <set>
#include <vector>

#include "runtime/model/logic.hpp"

namespace fpssim {

struct LogicRoom {
  std::vector<uint32_t> spawned;  // a profile for each `spawn`
  std::set<int32_t> teams;        // that statements put actors on
  int64_t events = 0;
  int64_t pending_events = 0;
  int64_t timers = 0;
};

// The most that one run of it leaves for the next tick.
int64_t pending_events_of(const Expression& statement);

// `slots` is how many actors there can be.
LogicRoom room_for_logic(const Logic& logic, int64_t slots);

}  // namespace fpssim
