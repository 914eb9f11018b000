#pragma once

#include "compiler/import/node_rules.hpp"
#include "compiler/scenario/node.hpp"
#include "runtime/schema/parameter.hpp"

namespace fpssim {

extern const ParamGroup nodes_table;

NodeRules read_nodes(const Node& object);

}  // namespace fpssim
