// A state as named columns, which other machines and later versions can read.
#pragma once

#include "compiler/scenario/scenario.hpp"

namespace fpssim {

Record encode_state(const StateView& state);
// The bytes of a state for this model. It refuses one that a tick could not safely run on.
std::vector<std::byte> decode_state(const Record& record, const Scenario& scenario);

// What to do with rows that the model has no room for.
enum class Surplus : bool { refuse, drop_what_follows_profiles };
// The first half of that: nothing is checked yet.
std::vector<std::byte> decode_rows(const Record& record, const Scenario& scenario, Surplus surplus);
// How many of the record's rows of that table are one actor's.
uint32_t stored_width(const Record& record, const RowTable& table);

}  // namespace fpssim
