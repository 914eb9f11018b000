#pragma once

#include <string>
#include <string_view>

namespace fpssim {

struct CodePoint {
  char32_t value = 0;
  size_t size = 0;  // in bytes; 0 if they are not a character
};

constexpr bool is_character(char32_t value) {
  return value < 0xd800 || (value >= 0xe000 && value <= 0x10ffff);
}

// `text` must not be empty.
constexpr CodePoint first_code_point(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const size_t size = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc0 || lead >= 0xf8 || text.size() < size) return {};
  char32_t value = lead & (0x7fU >> size);
  for (const char next : text.substr(1, size - 1)) {
    if ((next & 0xc0) != 0x80) return {};
    value = value << 6U | (next & 0x3f);
  }
  const char32_t least = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
  return value >= least && is_character(value) ? CodePoint{value, size} : CodePoint{};
}

inline void append_utf8(std::string& text, char32_t value) {
  if (value < 0x80) return text.push_back(static_cast<char>(value));
  const int trailing = value < 0x800 ? 1 : value < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>(0xff80U >> trailing | value >> (6 * trailing)));
  for (int shift = 6 * (trailing - 1); shift >= 0; shift -= 6) {
    text.push_back(static_cast<char>(0x80U | (value >> shift & 0x3fU)));
  }
}

}  // namespace fpssim
