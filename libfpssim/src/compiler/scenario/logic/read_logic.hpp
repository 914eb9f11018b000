// Reads `variables`, `triggers`, a script's `do` and a brain's `when`.
#pragma once

#include "compiler/scenario/actors/profiles.hpp"

namespace fpssim {

extern const ParamGroup variables_table;
extern const ParamGroup trigger_table;

// Before the objects are read: notes the names that statements give to actors, or copy.
void note_what_statements_make(const Node& root, Scenario& scenario);
// After the levels. `brought` has what came with each of them.
void read_logic(const Node& root, std::span<const Node> brought, const ProfileReader& profiles,
                Scenario& scenario);

}  // namespace fpssim
