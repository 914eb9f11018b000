// A baked level as it is stored.
#pragma once

#include "compiler/scenario/level/baked_level.hpp"
#include "compiler/support/record.hpp"

namespace fpssim {

// The part that is hashed: without the notes, and without the objects, which are hashed as read.
Record shape_record(const BakedLevel& level);
Record to_record(const BakedLevel& level);
BakedLevel read_level(const Record& record);

}  // namespace fpssim
