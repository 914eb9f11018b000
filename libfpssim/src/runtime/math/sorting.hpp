#pragma once

#include <algorithm>
#include <array>
#include <span>

namespace fpssim {

// By keys that all differ. A few items are placed by counting, which has no branch to mispredict.
template <class Item, class KeyOf>
void sort_distinct(std::span<Item> items, KeyOf key_of) {
  constexpr size_t few = 12;
  if (items.size() > few) return void(std::ranges::sort(items, {}, key_of));
  std::array<decltype(key_of(items[0])), few> keys;
  std::array<Item, few> unsorted;
  for (size_t i = 0; i < items.size(); ++i) keys[i] = key_of(unsorted[i] = items[i]);
  for (size_t i = 0; i < items.size(); ++i) {
    size_t place = 0;
    for (size_t j = 0; j < items.size(); ++j) place += keys[j] < keys[i] ? 1 : 0;
    items[place] = unsorted[i];
  }
}

}  // namespace fpssim
