#pragma once

#include "compiler/scenario/scenario.hpp"

namespace fpssim {

// For a state that came from a file: these refuse any index, count or number that a tick could not
// safely use, and work out the derived fields. They are called in this order.
void check_actors_and_find_profiles(const Scenario& scenario, const State& state);
void check_the_rest(const Scenario& scenario, const State& state);

}  // namespace fpssim
