// What compiling worked out from a scenario: its capacities, and the parameters of each kind of
// actor after inheritance. They are stored, so that a later change to those rules does not change a
// file.
#pragma once

#include "model/model.hpp"

namespace fpssim {

void put_resolved(Record& record, const Model& model);
// Overwrites each parameter that the record holds.
void take_resolved_profiles(const Record& record, Model& model);
// The record's, and the scenario's own for any that it lacks.
Capacity resolved_capacity(const Record& record, const Model& model);

}  // namespace fpssim
