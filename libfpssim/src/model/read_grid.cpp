#include "model/read_grid.hpp"

namespace fpssim {

constinit const ParamGroup grid_table{"level.grid", {}};

void read_grid(const Node& object, LevelParts&) { object.fail("this key is not read"); }

}  // namespace fpssim
