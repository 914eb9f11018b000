#pragma once

#include "io/progress.hpp"
#include "model/model.hpp"

namespace fpssim {

extern const ParamGroup scenario_table;

// Parses, validates and bakes. What `previous` baked from the same description is used again.
ModelPtr compile(Source source, const Model* previous, const Progress& progress);
// The same with levels that are already baked.
ModelPtr compile(Source source, std::vector<Level> levels);

}  // namespace fpssim
