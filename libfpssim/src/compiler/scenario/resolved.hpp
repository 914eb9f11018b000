// What compiling worked out from a scenario: its capacities, and the parameters of each kind of
// actor after inheritance. They are stored, so that a later change to those rules does not change a
// file.
#pragma once

#include "compiler/scenario/scenario.hpp"

namespace fpssim {

void put_resolved(Record& record, const Scenario& scenario);
// Overwrites each parameter that the record holds.
void take_resolved_profiles(const Record& record, Scenario& scenario);
// The record's, and the scenario's own for any that it lacks.
Capacity resolved_capacity(const Record& record, const Scenario& scenario);

}  // namespace fpssim
