#include "model/read_nodes.hpp"

namespace fpssim {

constinit const ParamGroup nodes_table{"level.nodes", {}};

NodeRules read_nodes(const Node& object) { object.fail("this key is not read"); }

}  // namespace fpssim
