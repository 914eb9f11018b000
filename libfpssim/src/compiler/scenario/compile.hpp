#pragma once

#include "compiler/scenario/scenario.hpp"
#include "compiler/support/progress.hpp"

namespace fpssim {

extern const ParamGroup scenario_table;

// Parses, validates and bakes. What `previous` baked from the same description is used again.
ScenarioPtr compile(const Source& source, const Scenario* previous, const Progress& progress);
// For a stored scenario, whose levels are already baked. A check that could refuse a scenario of an
// earlier release does not belong on this path.
ScenarioPtr compile(Source source, const Record& resolved, std::vector<BakedLevel> levels);

}  // namespace fpssim
