#pragma once

#include "compiler/geometry/parts.hpp"
#include "compiler/scenario/node.hpp"
#include "compiler/support/storage.hpp"
#include "runtime/model/objects.hpp"

namespace fpssim {

// Gives a platform with a `hinge` its shape at each step of its swing.
void read_hinge(const Node& object, const LevelParts& parts, PlatformSpec& platform,
                Storage& storage);

}  // namespace fpssim
