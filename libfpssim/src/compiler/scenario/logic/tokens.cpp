
#include "compiler/scenario/logic/tokens.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"

namespace fpssim {
namespace {

bool is_decimal_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_word_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
         is_decimal_digit(letter);
}

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view source) : rest_(source) {}

  Token next() {
    take(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    if (rest_.empty()) return {.column = column_};
    if (is_decimal_digit(at(0)) || (at(0) == '.' && is_decimal_digit(at(1)))) return number();
    if (at(0) == '\'' || at(0) == '"') return text();
    return is_word_letter(at(0)) ? word() : symbol();
  }

 private:
  char at(size_t index) const { return index < rest_.size() ? rest_[index] : '\0'; }

  std::string_view take(size_t bytes) {
    const std::string_view taken = rest_.substr(0, bytes);
    for (size_t i = 0; i < bytes; i += character_size(taken.substr(i))) ++column_;
    rest_.remove_prefix(bytes);
    return taken;
  }

  Token word() {
    Token token{.kind = Token::Kind::word, .column = column_};
    token.text = lower_case(take(std::ranges::find_if_not(rest_, is_word_letter) - rest_.begin()));
    return token;
  }

  Token number() {
    Token token{.kind = Token::Kind::number, .column = column_};
    size_t size = 1;
    const auto is_exponents_sign = [&] {
      return (at(size) == '-' || at(size) == '+') && (at(size - 1) == 'e' || at(size - 1) == 'E');
    };
    while (is_word_letter(at(size)) || at(size) == '.' || is_exponents_sign()) ++size;
    token.text = take(size);
    const std::optional<double> value = number_from_text(token.text);
    if (!value || !std::isfinite(*value))
      fail_at(token.column, in_quotes(token.text) + " is not a finite number");
    token.number = *value;
    return token;
  }

  Token text() {
    Token token{.kind = Token::Kind::text, .column = column_};
    size_t size = 1;
    for (; at(size) != at(0); ++size) {
      if (at(size) == '\\') ++size;
      if (size >= rest_.size()) fail_at(token.column, "this quote is never closed");
      token.text += at(size);
    }
    take(size + 1);
    return token;
  }

  Token symbol() {
    constexpr std::array<std::array<std::string_view, 2>, 4> foreign{
        {{"&&", "and"}, {"||", "or"}, {"!", "not"}, {";", "a list of statements"}}};
    Token token{.kind = Token::Kind::symbol, .column = column_};
    const bool is_pair =
        rest_.starts_with("//") ||
        (at(1) == '=' && std::string_view("=!<>+-*/").find(at(0)) != std::string_view::npos);
    if (!is_pair && std::string_view("=<>+-*/%()[],.").find(at(0)) == std::string_view::npos) {
      for (const auto& [theirs, ours] : foreign) {
        if (rest_.starts_with(theirs))
          fail_at(column_, "in place of " + in_quotes(theirs) + ", write " + std::string(ours));
      }
      fail_at(column_, "unexpected " + in_quotes(rest_.substr(0, character_size(rest_))));
    }
    token.text = take(is_pair ? 2 : 1);
    return token;
  }

  std::string_view rest_;
  uint32_t column_ = 1;
};

}  // namespace

std::vector<Token> split_into_tokens(std::string_view source) {
  if (source.size() > max_expression_bytes)
    throw Error("it is longer than the limit of " + std::to_string(max_expression_bytes) +
                " bytes");
  Tokenizer tokenizer(source);
  std::vector<Token> tokens{tokenizer.next()};
  while (tokens.back().kind != Token::Kind::end) tokens.push_back(tokenizer.next());
  return tokens;
}

bool is_identifier(std::string_view word) {
  return !word.empty() && !is_decimal_digit(word[0]) && std::ranges::all_of(word, is_word_letter);
}

std::string text_literal(std::string_view text) {
  std::string literal = "'";
  for (const char letter : text) {
    if (letter == '\'' || letter == '\\') literal += '\\';
    literal += letter;
  }
  return literal + "'";
}

void fail_at(uint32_t column, const std::string& problem) {
  throw Error("column " + std::to_string(column) + ": " + problem);
}

}  // namespace fpssim
