
#include "compiler/scenario/logic/syntax.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "compiler/scenario/logic/tokens.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"

namespace fpssim {
namespace {

size_t count_terms(const Syntax& syntax) {
  size_t count = 1;
  for (const Syntax& argument : syntax.arguments) count += count_terms(argument);
  return count;
}

template <class... Arguments>
Syntax call_of(std::string name, uint32_t column, Arguments... arguments) {
  Syntax call{Syntax::Kind::call, std::move(name), column};
  (call.arguments.push_back(std::move(arguments)), ...);
  return call;
}

// Each function reads one level of precedence, from the loosest down.
class Parser {
 public:
  explicit Parser(std::string_view source) : tokens_(split_into_tokens(source)) {}

  Syntax whole_expression() {
    Syntax all = expression();
    if (is_at({"="})) fail_at(next().column, R"(to compare, write "==")");
    return finished(std::move(all));
  }

  Syntax whole_statement() {
    Syntax target = expression();
    const Token* sign = take_any({"=", "+=", "-=", "*=", "/="});
    if (sign == nullptr) return finished(std::move(target));
    Syntax value = expression();
    if (sign->text != "=")
      value = call_of(sign->text.substr(0, 1), sign->column, copy_of(target), std::move(value));
    Syntax assignment = call_of("=", sign->column, std::move(target), std::move(value));
    assignment.kind = Syntax::Kind::assignment;
    return finished(std::move(assignment));
  }

 private:
  using Spellings = std::initializer_list<std::string_view>;

  const Token& next() const { return tokens_[position_]; }

  bool is_at(Spellings wanted, size_t ahead = 0) const {
    const Token& token = tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
    return token.kind != Token::Kind::text && std::ranges::find(wanted, token.text) != wanted.end();
  }

  const Token* take_any(Spellings wanted) {
    return is_at(wanted) ? &tokens_[position_++] : nullptr;
  }

  [[noreturn]] void fail_expecting(const std::string& expected) const {
    fail_at(next().column,
            "expected " + expected + ", found " +
                (next().kind == Token::Kind::end ? "the end" : in_quotes(next().text)));
  }

  void expect(std::string_view spelling) {
    if (take_any({spelling}) == nullptr) fail_expecting(in_quotes(spelling));
  }

  Syntax finished(Syntax all) const {
    if (next().kind != Token::Kind::end) fail_expecting("an operator or the end");
    if (count_terms(all) > max_terms) fail_as_too_large();
    return all;
  }

  [[noreturn]] static void fail_as_too_large() {
    throw Error("it has more than the limit of " + std::to_string(max_terms) + " terms");
  }

  // Copies of copies could otherwise double a tree at each level of nesting.
  Syntax copy_of(const Syntax& syntax) {
    copied_ += count_terms(syntax);
    if (copied_ > max_terms) fail_as_too_large();
    return syntax;
  }

  Syntax nested(Syntax (Parser::*read)()) {
    if (++depth_ > max_nesting)
      fail_at(next().column, "it is nested more than " + std::to_string(max_nesting) + " deep");
    Syntax inner = (this->*read)();
    --depth_;
    return inner;
  }

  Syntax chain(Spellings signs, Syntax (Parser::*operand)()) {
    Syntax left = (this->*operand)();
    while (const Token* sign = take_any(signs))
      left = call_of(sign->text, sign->column, std::move(left), (this->*operand)());
    return left;
  }

  Syntax expression() {
    Syntax first = chain({"or"}, &Parser::conjunction);
    const Token* word = take_any({"if"});
    if (word == nullptr) return first;
    Syntax condition = chain({"or"}, &Parser::conjunction);
    expect("else");
    return call_of("if", word->column, std::move(condition), std::move(first),
                   nested(&Parser::expression));
  }

  Syntax conjunction() { return chain({"and"}, &Parser::negation); }

  Syntax negation() {
    const Token* word = take_any({"not"});
    return word != nullptr ? call_of("not", word->column, nested(&Parser::negation)) : comparison();
  }

  static Syntax compared(const Token& sign, bool is_negated, Syntax left, Syntax right) {
    const bool is_equality = sign.text == "!=" || sign.text == "is" || sign.text == "in";
    if (left.kind == Syntax::Kind::none) std::swap(left, right);
    Syntax test =
        call_of(is_equality ? "==" : sign.text, sign.column, std::move(left), std::move(right));
    return is_negated ? call_of("not", sign.column, std::move(test)) : test;
  }

  // `a < b < c` is `a < b and b < c`.
  Syntax comparison() {
    Syntax left = sum();
    if (is_at({"in"}) || (is_at({"not"}) && is_at({"in"}, 1))) return membership(left);
    std::optional<Syntax> all;
    const Spellings signs{"<", "<=", ">", ">=", "==", "!=", "is"};
    while (const Token* sign = take_any(signs)) {
      const bool is_negated =
          sign->text == "!=" || (sign->text == "is" && take_any({"not"}) != nullptr);
      Syntax right = sum();
      Syntax before = std::exchange(left, is_at(signs) ? copy_of(right) : Syntax{});
      Syntax test = compared(*sign, is_negated, std::move(before), std::move(right));
      all = all ? call_of("and", sign->column, std::move(*all), std::move(test)) : std::move(test);
    }
    return all ? std::move(*all) : left;
  }

  // `a in [b, c]` is `a == b or a == c`.
  Syntax membership(const Syntax& left) {
    const bool is_negated = take_any({"not"}) != nullptr;
    const Token& word = tokens_[position_++];
    expect("[");
    std::optional<Syntax> any;
    for (Syntax& item : list_until("]")) {
      Syntax test = compared(word, false, copy_of(left), std::move(item));
      any = any ? call_of("or", word.column, std::move(*any), std::move(test)) : std::move(test);
    }
    if (!any) fail_at(word.column, "the list is empty");
    return is_negated ? call_of("not", word.column, std::move(*any)) : std::move(*any);
  }

  Syntax sum() { return chain({"+", "-"}, &Parser::product); }
  Syntax product() { return chain({"*", "/", "//", "%"}, &Parser::signed_term); }

  Syntax signed_term() {
    const Token* sign = take_any({"-", "+"});
    if (sign == nullptr) return with_fields(atom());
    Syntax term = nested(&Parser::signed_term);
    if (sign->text == "+") return term;
    if (term.kind != Syntax::Kind::number)
      return call_of("negative", sign->column, std::move(term));
    return {.kind = Syntax::Kind::number, .column = sign->column, .number = 0 - term.number};
  }

  Syntax with_fields(Syntax owner) {
    while (take_any({"."}) != nullptr) {
      if (next().kind != Token::Kind::word) fail_expecting("the name of a field");
      const Token& field = tokens_[position_++];
      owner = call_of("." + field.text, field.column, std::move(owner));
    }
    return owner;
  }

  Syntax atom() {
    const Token& token = next();
    if (take_any({"("}) != nullptr) {
      Syntax inner = nested(&Parser::expression);
      expect(")");
      return inner;
    }
    if (take_any({"["}) != nullptr)
      return {Syntax::Kind::call, "[]", token.column, list_until("]")};
    if (take_any({"none", "null"}) != nullptr) return {Syntax::Kind::none, "", token.column};
    if (take_any({"true", "false"}) != nullptr)
      return {Syntax::Kind::number, "", token.column, {}, token.text == "true" ? 1.0 : 0.0};
    const bool is_word = token.kind == Token::Kind::word && !is_reserved_word(token.text);
    if (!is_word && token.kind != Token::Kind::number && token.kind != Token::Kind::text)
      fail_expecting("a value");
    ++position_;
    if (!is_word)
      return {token.kind == Token::Kind::text ? Syntax::Kind::text : Syntax::Kind::number,
              token.text,
              token.column,
              {},
              token.number};
    if (take_any({"("}) != nullptr)
      return {Syntax::Kind::call, token.text, token.column, list_until(")")};
    return {Syntax::Kind::word, token.text, token.column};
  }

  std::vector<Syntax> list_until(std::string_view closer) {
    std::vector<Syntax> items;
    while (take_any({closer}) == nullptr) {
      std::string keyword;
      if (closer == ")" && next().kind == Token::Kind::word && is_at({"="}, 1)) {
        keyword = next().text;
        position_ += 2;
      }
      items.push_back(nested(&Parser::expression));
      items.back().keyword = keyword;
      if (!is_at({closer}) && take_any({","}) == nullptr)
        fail_expecting(R"("," or )" + in_quotes(closer));
    }
    return items;
  }

  std::vector<Token> tokens_;
  size_t position_ = 0;
  int depth_ = 0;
  size_t copied_ = 0;  // terms
};

}  // namespace

Syntax parse_expression(std::string_view source) { return Parser(source).whole_expression(); }
Syntax parse_statement(std::string_view source) { return Parser(source).whole_statement(); }

bool is_reserved_word(std::string_view word) {
  constexpr auto words = std::to_array<std::string_view>(
      {"and", "or", "not", "if", "else", "in", "is", "true", "false", "none", "null"});
  return std::ranges::find(words, word) != words.end();
}

}  // namespace fpssim
