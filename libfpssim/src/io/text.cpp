#include "io/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <optional>
#include <vector>

#include "io/utf8.hpp"

namespace fpssim {
namespace {

constexpr size_t max_quoted_characters = 64;
constexpr size_t max_listed_names = 24;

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
  for (; count > 0 && size < text.size(); --count) {
    size += std::max<size_t>(first_code_point(text.substr(size)).size, 1);
  }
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
