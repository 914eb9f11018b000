#include "compiler/import/quake/quake_tokens.hpp"

#include <algorithm>

#include "compiler/support/error.hpp"
#include "compiler/support/progress.hpp"
#include "compiler/support/text.hpp"

namespace fpssim::quake {
namespace {

constexpr std::string_view spaces = " \t\r\n";
constexpr size_t max_entities = 65'536;
// The games cut keys and values short too.
constexpr size_t max_key_bytes = 1024;
constexpr size_t max_keys = 1'000'000;

}  // namespace

void Tokens::skip_space() {
  while (!rest_.empty()) {
    size_t count = spaces.find(rest_[0]) == std::string_view::npos ? 0 : 1;
    if (rest_.starts_with("//") || rest_[0] == ';') count = rest_.find('\n');
    if (count == 0) return;
    if (rest_[0] == '\n') ++line_;
    rest_.remove_prefix(std::min(count, rest_.size()));
  }
}

bool Tokens::at_end() {
  skip_space();
  return rest_.empty();
}

bool Tokens::next_is(char first) { return !at_end() && rest_[0] == first; }

bool Tokens::accept(char bracket) {
  if (!next_is(bracket)) return false;
  rest_.remove_prefix(1);
  return true;
}

void Tokens::expect(char bracket) {
  if (!accept(bracket)) fail_expecting(in_quotes(std::string(1, bracket)));
}

std::string_view Tokens::word() {
  if (at_end()) fail_expecting("more");
  const bool is_quoted = accept('"');
  size_t end = is_quoted ? rest_.find('"') : rest_.find_first_of(spaces);
  // A backslash hides a quote, unless it ends a Windows path at the end of a line.
  while (is_quoted && end != std::string_view::npos && end > 0 && rest_[end - 1] == '\\' &&
         rest_.substr(end + 1, 1).find_first_of("\r\n") != 0)
    end = rest_.find('"', end + 1);
  if (is_quoted && end == std::string_view::npos) fail("a quoted string is never closed");
  const std::string_view taken = rest_.substr(0, end);
  line_ += static_cast<size_t>(std::ranges::count(taken, '\n'));
  rest_.remove_prefix(taken.size() + (is_quoted ? 1 : 0));
  return taken;
}

double Tokens::number() {
  Heartbeat::count();
  skip_space();
  const std::string_view digits = rest_.substr(0, rest_.find_first_of(" \t\r\n()[]{}"));
  const std::optional<double> value = parse_number(digits);
  if (!value) fail_expecting("a number");
  rest_.remove_prefix(digits.size());
  return *value;
}

void Tokens::fail(const std::string& cause) const {
  throw Error("line " + std::to_string(line_) + ": " + cause);
}

void Tokens::fail_expecting(const std::string& what) {
  if (at_end()) fail("expected " + what + ", but the text ends; is it cut short?");
  fail("expected " + what + ", not " + in_quotes(rest_.substr(0, rest_.find_first_of(spaces))));
}

std::vector<Entity> read_entities(Tokens& tokens, const std::function<void(Entity&)>& read_shape) {
  std::vector<Entity> entities;
  size_t key_count = 0;
  while (!tokens.at_end()) {
    if (entities.size() == max_entities)
      tokens.fail("past the limit of " + std::to_string(max_entities) + " entities");
    Entity& entity = entities.emplace_back();
    tokens.expect('{');
    while (tokens.next_is('"') || tokens.next_is('{')) {
      if (tokens.accept('{')) {
        read_shape(entity);
        continue;
      }
      if (++key_count > max_keys)
        tokens.fail("past the limit of " + std::to_string(max_keys) + " keys");
      std::string key = lower_case(tokens.word().substr(0, max_key_bytes));
      entity.keys.emplace(std::move(key), tokens.word().substr(0, max_key_bytes));
    }
    tokens.expect('}');
  }
  if (entities.empty()) throw Error("it is empty: there is not even a worldspawn entity");
  return entities;
}

}  // namespace fpssim::quake
