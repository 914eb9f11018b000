// Fits a saved game's variables and triggers to a changed scenario, by their names.
#pragma once

#include "compiler/scenario/scenario.hpp"

namespace fpssim {

void put_logic_names(Record& record, const Scenario& scenario);
// A new variable gets its first value. What belonged to a variable or trigger that is gone is
// dropped.
void adapt_logic(const Record& record, const Scenario& scenario, const State& state);

}  // namespace fpssim
