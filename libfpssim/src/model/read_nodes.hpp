#pragma once

#include "level/node_rules.hpp"
#include "model/node.hpp"
#include "schema/parameter.hpp"

namespace fpssim {

extern const ParamGroup nodes_table;

NodeRules read_nodes(const Node& object);

}  // namespace fpssim
