#pragma once

#include "model/model.hpp"

namespace fpssim {

// For a state that came from a file: refuses any index, count or number that a tick could not
// safely use, and works out the derived fields.
void check_and_complete(const Model& model, const State& state);

}  // namespace fpssim
