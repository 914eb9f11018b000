#pragma once

#include "io/progress.hpp"
#include "model/model.hpp"
#include "model/node.hpp"

namespace fpssim {

extern const ParamGroup navmesh_table;

// Bakes for the model's actors, on a level that has its geometry and objects. `object` describes
// the level, and `earlier`, which may be null, was baked from the same description.
void bake_navmeshes(const Node& object, const Model& model, Level& level, const Level* earlier,
                    const Progress& progress);

}  // namespace fpssim
