#pragma once

#include "compiler/scenario/scenario.hpp"

namespace fpssim {

// Reads each policy's sensors and actions, once the state is planned and the levels are baked.
void read_policy_tasks(Scenario& scenario);

}  // namespace fpssim
