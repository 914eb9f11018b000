// The text of a .map file, and of the entities in a .bsp.
#pragma once

#include <functional>

#include "compiler/import/quake/quake_source.hpp"
#include "compiler/support/error.hpp"

namespace fpssim::quake {

// Words, quoted strings and brackets. Errors give the line.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) {}

  bool at_end();
  bool next_is(char first);
  // Takes the bracket if it comes next.
  bool accept(char bracket);
  void expect(char bracket);
  // Up to the next space, whatever is in it, or a quoted string without its quotes.
  std::string_view word();
  double number();
  [[noreturn]] void fail(const std::string& cause) const;

  template <class Work>
  void on_this_line(Work work) const {
    try {
      work();
    } catch (const Error& error) {
      fail(error.what());
    }
  }

 private:
  void skip_space();
  [[noreturn]] void fail_expecting(const std::string& what);

  std::string_view rest_;
  size_t line_ = 1;
};

// `read_shape` is called after the opening brace of each brush or patch.
std::vector<Entity> read_entities(Tokens& tokens, const std::function<void(Entity&)>& read_shape);

}  // namespace fpssim::quake
