#pragma once

#include "compiler/geometry/parts.hpp"
#include "compiler/scenario/node.hpp"
#include "runtime/schema/parameter.hpp"

namespace fpssim {

extern const ParamGroup generate_table;

uint32_t generated_count(const Node& object);
bool generates_endlessly(const Node& object);
void read_generate(const Node& object, uint32_t variant, LevelParts& parts);

}  // namespace fpssim
