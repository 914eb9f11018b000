#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/math/random.hpp"

namespace fpssim {

// Hashes key what they cover by name, so that adding or moving a field changes none of them.
constexpr uint64_t name_key(std::string_view name, uint64_t within = 0) {
  uint64_t key = within;
  for (const char letter : name) key = combine(key, static_cast<uint8_t>(letter));
  return combine(key, 256);
}

// Stands for a name in a world's state. Never zero, which means "none".
constexpr uint32_t short_key(std::string_view name) {
  return static_cast<uint32_t>(name_key(name)) | 1U;
}

// The number by which hosts know the name of an archetype, a weapon or the like.
inline constexpr uint32_t label_bit = 0x8000'0000;
constexpr uint32_t label_of(std::string_view name) { return short_key(name) | label_bit; }

}  // namespace fpssim
