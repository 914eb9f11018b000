#include "model/read_generate.hpp"

namespace fpssim {

constinit const ParamGroup generate_table{"level.generate", {}};

uint32_t generated_count(const Node& object) { object.fail("this key is not read"); }
void read_generate(const Node& object, uint32_t, LevelParts&) {
  object.fail("this key is not read");
}

}  // namespace fpssim
