#pragma once

#include "compiler/scenario/scenario.hpp"

namespace fpssim {

// The scenario's `task`, with defaults for what it leaves out. `changes`, unless it is empty, is a
// JSON object of keys that replace the task's own.
TaskSpec read_task(const Scenario& scenario, std::string_view changes, Storage& storage);
// The sensors, actions and rewards of a task that gives none.
Json default_task();

}  // namespace fpssim
