// Included ahead of Recast and Detour. They sort with qsort, which leaves equal items in an order
// that depends on the C library.
#pragma once

#include <stdlib.h>  // by the name that they use, so that it is not read again after the macro

#include <algorithm>

template <class Items, class Compare>
void stable_qsort(Items&& items, size_t count, size_t /*size*/, Compare compare) {
  std::stable_sort(&items[0], &items[0] + count,
                   [&](const auto& a, const auto& b) { return compare(&a, &b) < 0; });
}

#define qsort stable_qsort
