// Hashing and comparing states, field by field.
#pragma once

#include <optional>
#include <string>

#include "sim/sim.hpp"

namespace fpssim {

// A sum over the fields that are not zero, each keyed by its name and its row.
uint64_t hash_state(const State& state);

// Names the first hashed field in which two states differ, with its owner and both values.
std::optional<std::string> first_difference(const Sim& before, const Sim& after);

}  // namespace fpssim
