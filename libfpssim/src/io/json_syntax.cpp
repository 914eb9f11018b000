#include "io/json_syntax.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "io/text.hpp"

namespace fpssim {
namespace {

constexpr std::string_view punctuation = "{}[]:,";
constexpr std::string_view word_ends = "{}[]:,\" \t\n/";

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_one_of(std::string_view token, std::string_view characters) {
  return token.size() == 1 && characters.find(token[0]) != std::string_view::npos;
}

bool is_word(std::string_view token) {
  return !token.empty() && token[0] != '"' && !is_one_of(token, punctuation);
}

// Stops at a comment that is never closed.
std::string_view without_leading_space(std::string_view text) {
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
    if (text.starts_with("//")) {
      text.remove_prefix(std::min(text.find('\n'), text.size()));
    } else if (text.starts_with("/*") && text.find("*/", 2) != std::string_view::npos) {
      text.remove_prefix(text.find("*/", 2) + 2);
    } else {
      return text;
    }
  }
}

std::string_view first_token(std::string_view text) {
  if (text.empty() || text.starts_with("/*")) return text;
  if (is_one_of(text.substr(0, 1), punctuation)) return text.substr(0, 1);
  if (text[0] != '"') return text.substr(0, text.find_first_of(word_ends, 1));
  size_t last = 1;
  while (last < text.size() && text[last] != '"' && text[last] != '\n') {
    last += text[last] == '\\' ? 2 : 1;
  }
  return text.substr(0, last + 1);
}

enum class Expected { value, key, colon, separator, end };

// Where the parser stood. The tokens are views into the text, and empty at its end.
struct TextPlace {
  std::string_view token;
  std::string_view previous;
  std::string closers;  // of the brackets that are open
  Expected expected = Expected::value;
};

void accept_token(TextPlace& place) {
  if (is_one_of(place.token, "{[")) place.closers += place.token == "{" ? '}' : ']';
  if (is_one_of(place.token, "}]") && !place.closers.empty()) place.closers.pop_back();
  if (is_one_of(place.token, "{[,")) {
    place.expected = place.closers.ends_with('}') ? Expected::key : Expected::value;
  } else if (place.token == ":") {
    place.expected = Expected::value;
  } else if (place.expected == Expected::key && place.token != "}") {
    place.expected = Expected::colon;
  } else {
    place.expected = place.closers.empty() ? Expected::end : Expected::separator;
  }
  place.previous = place.token;
}

// The parser gives up on these only at the character after them.
bool is_unfinished_word(std::string_view token) {
  return is_word(token) && !is_digit(token.back()) && token != "true" && token != "false" &&
         token != "null";
}

TextPlace find_place(std::string_view text, size_t bytes_read) {
  TextPlace place;
  size_t end = 0;
  while (true) {
    place.token = first_token(without_leading_space(text.substr(end)));
    end = place.token.data() + place.token.size() - text.data();
    if (end >= bytes_read || place.token.empty() || is_unfinished_word(place.token)) return place;
    if (place.token.starts_with("/*")) return place;
    accept_token(place);
  }
}

bool is_decimal_comma(const TextPlace& place) {
  return place.expected == Expected::key && is_digit(place.token[0]) && place.previous == "," &&
         place.previous.data() + 1 == place.token.data() && is_digit(*(place.previous.data() - 1));
}

// The habits of other languages and of word processors; empty if it is none of them.
std::string foreign_habit(const TextPlace& place) {
  const std::string_view token = place.token;
  if (token.starts_with("```")) return "a Markdown code fence; remove the ``` lines";
  if (token.starts_with("/*")) return "this comment is never closed with */";
  if (token[0] == '#') return "a comment starts with //, not with #";
  if (token[0] == '\'') return "single quotes; JSON takes double quotes (\")";
  if (token.starts_with("\u00a0")) return "a non-breaking space; use an ordinary one";
  for (const std::string_view quote : {"\u201c", "\u201d", "\u201e", "\u2018", "\u2019"}) {
    if (token.starts_with(quote)) return "curly quotes; JSON takes straight double quotes (\")";
  }
  if (place.previous == "," && is_one_of(token, "}]")) {
    return "a trailing comma before " + in_quotes(token) + "; remove it";
  }
  return is_decimal_comma(place) ? "a decimal comma; write numbers with a point, as in 1.5" : "";
}

std::string bad_string(std::string_view token) {
  if (token.ends_with('\n')) return "a string is not closed with \" before the end of its line";
  if (std::ranges::any_of(token, [](unsigned char c) { return c < 0x20; })) {
    return "a string holds a tab or another control character; write it as an escape such as \\t";
  }
  return "a string holds an invalid escape; write a backslash as \\\\, or use / in a path";
}

std::string bad_word(std::string_view token) {
  const std::string lower = lower_case(token);
  if (lower == "true" || lower == "false" || lower == "null" || lower == "none") {
    return in_quotes(token) + " is not JSON; write " + (lower == "none" ? "null" : lower);
  }
  double number = 0;
  const char* const last = token.data() + token.size();
  const auto [end, error] = std::from_chars(token.data() + (token[0] == '+'), last, number);
  if (end == last && !std::isfinite(number)) {
    return in_quotes(token) + " is not allowed: JSON has no NaN or Infinity";
  }
  if (error == std::errc::result_out_of_range) return in_quotes(token) + " is too large a number";
  if (is_digit(token[0]) || is_one_of(token.substr(0, 1), "+-.")) {
    return in_quotes(token) + " is not a JSON number, which looks like 12, -0.5 or 1e3";
  }
  return "expected a value but found " + in_quotes(token) + "; text goes in double quotes";
}

std::string unexpected_token(const TextPlace& place) {
  const std::string_view token = place.token;
  const std::string found = " but found " + (token[0] == '"' ? "a string" : in_quotes(token));
  switch (place.expected) {
    case Expected::end: return "there is more text after the end of the JSON value";
    case Expected::colon: return "expected \":\" after the key" + found;
    case Expected::separator:
      return "expected a comma or \"" + std::string(1, place.closers.back()) + '"' + found;
    case Expected::key:
      if (is_word(token)) return "the key " + in_quotes(token) + " must be in double quotes";
      return token[0] == '"' ? bad_string(token) : "expected a key" + found;
    default:
      if (is_word(token)) return bad_word(token);
      return token[0] == '"' ? bad_string(token) : "expected a value" + found;
  }
}

std::string line_and_column(std::string_view before) {
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto column = std::ranges::count_if(line, [](char c) { return (c & 0xc0) != 0x80; });
  return "line " + std::to_string(std::ranges::count(before, '\n') + 1) + ", column " +
         std::to_string(column + 1);
}

std::string cause(const TextPlace& place, bool at_end) {
  if (place.token.empty() && place.previous.empty()) return "the text is empty; expected JSON";
  if (!place.token.empty()) {
    if (std::string habit = foreign_habit(place); !habit.empty()) return habit;
    if (!at_end) return unexpected_token(place);
  }
  if (place.closers.empty()) return "the text ends too soon; is it cut short?";
  return "the text ends before its closing \"" + std::string(1, place.closers.back()) +
         "\"; is it cut short?";
}

}  // namespace

std::string explain_syntax_error(std::string_view text, size_t bytes_read) {
  const TextPlace place = find_place(text, bytes_read);
  const bool at_comma = place.previous == "," && !place.token.empty() &&
                        (is_one_of(place.token, "}]") || is_decimal_comma(place));
  const char* const at = at_comma ? place.previous.data() : place.token.data();
  return line_and_column({text.data(), at}) + ": " + cause(place, bytes_read > text.size());
}

}  // namespace fpssim
