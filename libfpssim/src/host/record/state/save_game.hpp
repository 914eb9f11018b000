// Restoring a saved state into a scenario that has changed since.
#pragma once

#include "compiler/scenario/scenario.hpp"

namespace fpssim {

// What a state cannot do without: its level, its cast, its objects and its tick rate.
void put_identity(Record& record, const Scenario& scenario, uint32_t level);
// Refuses a model that differs in any of those, by name. A record that has none passes.
void check_identity(const Record& record, const Scenario& scenario);

enum class Fit : bool {
  exact,  // the state is of this very scenario
  adapt   // whatever no longer fits the scenario's parameters is changed, and nothing else
};

std::vector<std::byte> load_state(const Record& record, const Scenario& scenario, Fit fit);

}  // namespace fpssim
