// The state table. It drives hashing, saved snapshots and finding the first field that differs.
// A new field's zero must mean "as before": then it moves no hash and old files still load.
#pragma once

#include "schema/field.hpp"
#include "schema/state_rows.hpp"

namespace fpssim {

inline constexpr size_t section_count = static_cast<size_t>(Section::count);

struct SectionTable : RowTable {
  bool per_actor = false;  // its rows follow the actors' slots
  bool hashed = true;
};

// In the order of Section.
std::span<const SectionTable> state_table();

}  // namespace fpssim
