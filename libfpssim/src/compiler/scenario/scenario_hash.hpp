#pragma once

#include "compiler/scenario/scenario.hpp"

namespace fpssim {

// Covers what the scenario means, not how it was spelled. Parameters at their default and
// built-ins that it does not touch add nothing, so later versions give the same hash.
uint64_t hash_scenario(const Scenario& scenario);

}  // namespace fpssim
