// The rows that sim/pilots owns. Only a scenario with a policy has them.
#pragma once

#include "runtime/schema/field_list.hpp"
#include "runtime/schema/rows/row.hpp"
#include "runtime/schema/task.hpp"

// clang-format off
namespace fpssim {

// Which policy plays an actor, and what that is pressing.
struct Pilot {
  static constexpr uint32_t no_policy = 1;
  using Values = decltype(Command::values);
  static constexpr RowInfo info{"pilot", true};
  FPSSIM_FIELDS(Pilot,
      (uint32_t, policy),  // a key, or no_policy; 0 for its archetype's
      (Values, command))
};

// One number of a recurrent network's. An actor has room for the largest.
struct PolicyMemory {
  static constexpr RowInfo info{"policy_memory", true};
  FPSSIM_FIELDS(PolicyMemory, (float, value))
};

}  // namespace fpssim
// clang-format on
