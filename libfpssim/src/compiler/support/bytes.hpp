// Little-endian numbers in strings of bytes.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "compiler/support/error.hpp"

namespace fpssim {

static_assert(std::endian::native == std::endian::little, "stored numbers are copied unswapped");

template <class T>
void append_number(std::string& bytes, T value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

// Removes the bytes that it returns from the front of `bytes`.
inline std::string_view take_bytes(std::string_view& bytes, uint64_t count) {
  if (count > bytes.size()) throw Error("the data is damaged: a field runs past its end");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

template <class T>
T take_number(std::string_view& bytes) {
  T value;
  std::memcpy(&value, take_bytes(bytes, sizeof(T)).data(), sizeof(T));
  return value;
}

}  // namespace fpssim
