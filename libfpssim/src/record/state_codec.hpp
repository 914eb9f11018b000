// A state as named columns, which other machines and later versions can read.
#pragma once

#include "model/model.hpp"

namespace fpssim {

Record encode_state(const State& state);
// The bytes of a state for this model. It refuses one that a tick could not safely run on.
std::vector<std::byte> decode_state(const Record& record, const Model& model);

}  // namespace fpssim
