#include <algorithm>

#include "io/error.hpp"
#include "io/text.hpp"
#include "io/utf8.hpp"

namespace fpssim {
namespace {

using namespace std::string_view_literals;

constexpr char32_t byte_order_mark = 0xfeff;
constexpr char32_t replacement_character = 0xfffd;

struct Encoding {
  size_t unit_size = 1;
  bool big_endian = false;
};

// Without a mark, the zero bytes of the first character, which is ASCII in every format that is
// read here, give the encoding away.
Encoding detect_encoding(std::string_view bytes) {
  if (bytes.size() < 2) return {};
  if (bytes.size() >= 4 && bytes.starts_with("\0\0"sv)) return {4, true};
  if (bytes.starts_with("\xfe\xff") || bytes[0] == 0) return {2, true};
  if (bytes.starts_with("\xff\xfe") || bytes[1] == 0) {
    return {bytes.substr(2).starts_with("\0\0"sv) ? 4U : 2U, false};
  }
  return {};
}

char32_t first_unit(std::string_view bytes, Encoding encoding) {
  char32_t unit = 0;
  for (size_t i = 0; i < encoding.unit_size; ++i) {
    const size_t at = encoding.big_endian ? i : encoding.unit_size - 1 - i;
    unit = unit << 8U | static_cast<unsigned char>(bytes[at]);
  }
  return unit;
}

CodePoint first_character(std::string_view bytes, Encoding encoding) {
  if (encoding.unit_size == 1) return first_code_point(bytes);
  if (bytes.size() < encoding.unit_size) return {};
  const char32_t unit = first_unit(bytes, encoding);
  if (is_character(unit)) return {unit, encoding.unit_size};
  if (encoding.unit_size == 4 || unit >= 0xdc00 || bytes.size() < 4) return {};
  const char32_t low = first_unit(bytes.substr(2), encoding);
  if (low < 0xdc00 || low >= 0xe000) return {};
  return {0x10000 + ((unit - 0xd800) << 10U) + (low - 0xdc00), 4};
}

[[noreturn]] void refuse_bytes(std::string_view decoded, Encoding encoding) {
  const auto line = std::ranges::count(decoded, '\n') + 1;
  throw Error("line " + std::to_string(line) + ": the text is not valid UTF-" +
              std::to_string(8 * encoding.unit_size) + "; save the file as UTF-8");
}

}  // namespace

std::string decode_text(std::string_view bytes, BadBytes bad_bytes) {
  const Encoding encoding = detect_encoding(bytes);
  std::string text;
  text.reserve(bytes.size() / encoding.unit_size);
  char32_t previous = 0;
  while (!bytes.empty()) {
    CodePoint next = first_character(bytes, encoding);
    if (next.size == 0) {
      if (bad_bytes == BadBytes::refuse) refuse_bytes(text, encoding);
      next = {replacement_character, std::min(encoding.unit_size, bytes.size())};
    }
    bytes.remove_prefix(next.size);
    const bool dropped =
        (next.value == '\n' && previous == '\r') || (next.value == byte_order_mark && text.empty());
    if (!dropped) append_utf8(text, next.value == '\r' ? U'\n' : next.value);
    previous = next.value;
  }
  return text;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const size_t size = first_code_point(text).size;
    if (size == 0) return false;
    text.remove_prefix(size);
  }
  return true;
}

}  // namespace fpssim
