// The words, numbers, names and symbols of an expression.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fpssim {

inline constexpr size_t max_expression_bytes = 2000;

struct Token {
  enum class Kind { word, number, text, symbol, end };

  Kind kind = Kind::end;
  std::string text;  // a word is in lower case, and a text is without its quotes
  double number = 0;
  uint32_t column = 0;  // in characters, from 1
};

// The last is of the kind `end`.
std::vector<Token> split_into_tokens(std::string_view source);

bool is_identifier(std::string_view word);
// As an expression would give that text.
std::string text_literal(std::string_view text);

[[noreturn]] void fail_at(uint32_t column, const std::string& problem);

}  // namespace fpssim
