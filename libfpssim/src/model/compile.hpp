#pragma once

#include "io/progress.hpp"
#include "model/model.hpp"

namespace fpssim {

extern const ParamGroup scenario_table;

// Parses, validates and bakes. What `previous` baked from the same description is used again.
ModelPtr compile(Source source, const Model* previous, const Progress& progress);
// For a stored scenario, whose levels are already baked. A check that could refuse a scenario of an
// earlier release does not belong on this path.
ModelPtr compile(Source source, const Record& resolved, std::vector<Level> levels);

}  // namespace fpssim
