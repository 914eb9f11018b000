// What all rows of a world's state have in common. They hold no pointer and no padding, a row that
// is not in use is all zero, and a name that ends in `_at` is the number of a tick.
//
// A new field's zero must mean "as before": then it moves no hash, and old files still load. The
// names of fields are stored in files. Their order is not, but `diff` looks at them in it.
#pragma once

#include <array>
#include <string_view>

namespace fpssim {

// A row type's entry in the state table.
struct RowInfo {
  std::string_view name;   // stored in files
  bool per_actor = false;  // its rows follow the actors' slots
  bool hashed = true;
};

// Fills a row up to a multiple of its alignment.
template <size_t Bytes>
using Padding = std::array<uint8_t, Bytes>;

}  // namespace fpssim
