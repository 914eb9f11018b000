#pragma once

#include "schema/state.hpp"

namespace fpssim {

// A sum over the fields that are not zero, each keyed by its name and its row.
uint64_t hash_state(const State& state);

}  // namespace fpssim
