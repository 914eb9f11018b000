#pragma once

#include "model/model.hpp"

namespace fpssim {

// Covers what the scenario means, not how it was spelled. Parameters at their default and
// built-ins that it does not touch add nothing, so later versions give the same hash.
uint64_t hash_model(const Model& model);

}  // namespace fpssim
