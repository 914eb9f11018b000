#pragma once

#include "model/model.hpp"
#include "model/node.hpp"

namespace fpssim {

extern const ParamGroup navmesh_table;

// Bakes the scenario's `level`, or list of them, for the actors that the model already has.
// What `previous`, which may be null, baked from the same description is used again.
std::vector<Level> bake_levels(const Node& levels, const Model& model, const Model* previous);

}  // namespace fpssim
