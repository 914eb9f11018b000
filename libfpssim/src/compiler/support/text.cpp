#include "compiler/support/text.hpp"

#include <fast_float/fast_float.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

#include "compiler/support/error.hpp"

namespace fpssim {
namespace {

constexpr size_t max_quoted_characters = 64;
constexpr size_t max_listed_names = 24;

struct CodePoint {
  unsigned value = 0;
  size_t size = 0;  // in bytes; 0 if they are not a character
};

CodePoint first_code_point(std::string_view text) {
  rapidjson::MemoryStream stream(text.data(), text.size());
  unsigned value = 0;
  if (!rapidjson::UTF8<>::Decode(stream, &value)) return {};
  return {value, stream.Tell()};
}

// An output stream for RapidJSON that turns every line end into \n.
struct LineWriter {
  using Ch = char;

  std::string text;
  char previous = 0;

  void Put(char byte) {  // NOLINT(readability-identifier-naming)
    if (byte != '\n' || previous != '\r') text += byte == '\r' ? '\n' : byte;
    previous = byte;
  }
};

// Control characters, and the invisible ones that break a line or reverse its direction.
bool acts_on_display(char32_t c) {
  return c < 0x20 || (c >= 0x7f && c < 0xa0) || (c >= 0x200b && c <= 0x200f) ||
         (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069) || c == 0xfeff;
}

std::string hexadecimal(char32_t value, int digits) {
  std::string text;
  while (digits-- > 0) text += "0123456789abcdef"[value >> (4 * digits) & 0xfU];
  return text;
}

std::string escaped(char32_t c) {
  switch (c) {
    case '\n': return "\\n";
    case '\r': return "\\r";
    case '\t': return "\\t";
    default: return c < 0x80 ? "\\x" + hexadecimal(c, 2) : "\\u" + hexadecimal(c, 4);
  }
}

std::string_view first_characters(std::string_view text, size_t count) {
  size_t size = 0;
  for (; count > 0 && size < text.size(); --count) size += character_size(text.substr(size));
  return text.substr(0, size);
}

// Insertions, deletions, substitutions and swaps of neighbours each count as one.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> before(b.size() + 1);
  std::vector<size_t> last(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (size_t i = 1; i <= a.size(); ++i) {
    before.swap(last);
    last.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::optional<std::string_view> nearest_name(std::string_view unknown,
                                             std::span<const std::string_view> known) {
  if (unknown.size() > 2 * max_quoted_characters) return std::nullopt;
  const std::string folded = lower_case(unknown);
  std::optional<std::string_view> nearest;
  size_t least = (unknown.size() + 1) / 3 + 1;
  for (const std::string_view name : known) {
    const size_t edits = edit_distance(folded, lower_case(name));
    if (edits >= least) continue;
    least = edits;
    nearest = name;
  }
  return nearest;
}

}  // namespace

std::string decode_text(std::string_view bytes, BadBytes bad_bytes) {
  using Transcoder = rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>;
  constexpr std::string_view byte_order_mark = "\ufeff";
  // RapidJSON knows unmarked UTF-16 only by two ASCII characters, and "#" may be the only one.
  const size_t zero = bytes.substr(0, 2).find('\0');
  const auto assumed = zero == 0   ? rapidjson::kUTF16BE
                       : zero == 1 ? rapidjson::kUTF16LE
                                   : rapidjson::kUTF8;

  rapidjson::MemoryStream source(bytes.data(), bytes.size());
  rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> input(source, assumed);
  LineWriter output;
  output.text.reserve(bytes.size());
  while (input.Peek() != 0 || source.Tell() < bytes.size()) {
    const rapidjson::MemoryStream after_first_unit = source;
    if (Transcoder::Transcode(input, output)) continue;
    if (bad_bytes == BadBytes::refuse) {
      throw Error("line " + std::to_string(std::ranges::count(output.text, '\n') + 1) +
                  ": the text is not valid Unicode; save the file as UTF-8");
    }
    rapidjson::UTF8<>::Encode(output, U'\ufffd');
    // A bad sequence has swallowed what follows it, which may be a quote or a line end.
    source = after_first_unit;
    input.Take();
  }
  // Converting a marked file can mark it again.
  size_t start = 0;
  while (std::string_view(output.text).substr(start).starts_with(byte_order_mark))
    start += byte_order_mark.size();
  return std::move(output.text.erase(0, start));
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const size_t size = first_code_point(text).size;
    if (size == 0) return false;
    text.remove_prefix(size);
  }
  return true;
}

size_t character_size(std::string_view text) {
  return std::max<size_t>(first_code_point(text).size, 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const CodePoint next = first_code_point(text);
    if (next.size == 0) {
      shown += "\\x" + hexadecimal(static_cast<unsigned char>(text[0]), 2);
    } else if (acts_on_display(next.value)) {
      shown += escaped(next.value);
    } else {
      shown += text.substr(0, next.size);
    }
    text.remove_prefix(std::max<size_t>(next.size, 1));
  }
  return shown;
}

std::string in_quotes(std::string_view text) {
  const std::string_view start = first_characters(text, max_quoted_characters);
  return '"' + printable(start) + (start.size() < text.size() ? "...\"" : "\"");
}

std::string number_text(double value) {
  // Left to itself, to_chars writes 100000 as 1e+05.
  const bool plain = value == 0 || (std::abs(value) >= 1e-5 && std::abs(value) < 1e15);
  std::array<char, 40> buffer{};
  const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
  return {buffer.data(),
          std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format).ptr};
}

std::optional<double> number_from_text(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const char* const end = text.data() + text.size();
  double value = 0;
  // Only later versions of fast_float call a number out of range an error; all give its value.
  if (text.empty() || fast_float::from_chars(text.data(), end, value).ptr != end) return {};
  return value;
}

std::string suggestion(std::string_view unknown, std::span<const std::string_view> known) {
  if (known.empty()) return "there are none to choose from";
  if (const auto nearest = nearest_name(unknown, known)) {
    return "did you mean " + in_quotes(*nearest) + "?";
  }
  std::string text = "expected one of: " + printable(known[0]);
  for (size_t i = 1; i < std::min(known.size(), max_listed_names); ++i) {
    text.append(", ").append(printable(known[i]));
  }
  return known.size() > max_listed_names ? text + ", ..." : text;
}

}  // namespace fpssim
