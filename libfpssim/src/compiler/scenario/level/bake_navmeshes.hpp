#pragma once

#include "compiler/scenario/node.hpp"
#include "compiler/scenario/scenario.hpp"
#include "compiler/support/progress.hpp"

namespace fpssim {

extern const ParamGroup navmesh_table;

// Bakes for the model's actors, on a level that has its geometry and objects. `object` describes
// the level, and `earlier`, which may be null, was baked from the same description for `previous`.
void bake_navmeshes(const Node& object, const Scenario& scenario, BakedLevel& level,
                    const Scenario* previous, const BakedLevel* earlier, const Progress& progress);

}  // namespace fpssim
