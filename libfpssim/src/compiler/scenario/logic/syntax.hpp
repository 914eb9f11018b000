// Parses the language of triggers, whose grammar is a part of Python's.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fpssim {

inline constexpr int max_nesting = 32;
inline constexpr size_t max_terms = 1000;

struct Syntax {
  // Operators are calls of their symbol, and fields of their name after a dot.
  enum class Kind { number, text, none, word, call, assignment };

  Kind kind = Kind::none;
  std::string text;
  uint32_t column = 0;
  std::vector<Syntax> arguments;
  double number = 0;
  std::string keyword;  // if it is an argument that was given by name
};

Syntax parse_expression(std::string_view source);
// An expression, or an assignment of its second argument to its first.
Syntax parse_statement(std::string_view source);

bool is_reserved_word(std::string_view word);

}  // namespace fpssim
