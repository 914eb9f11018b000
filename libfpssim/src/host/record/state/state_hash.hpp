#pragma once

#include <string>
#include <vector>

#include "runtime/schema/state.hpp"

namespace fpssim {

// A sum over the fields that are not zero, each keyed by its name and its row.
uint64_t hash_state(const StateView& state);
// The fields that it covers, each as table.field.
std::vector<std::string> hashed_fields();

}  // namespace fpssim
