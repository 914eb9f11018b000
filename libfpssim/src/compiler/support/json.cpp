
#include "compiler/support/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"

namespace fpssim {
namespace {

class TreeBuilder final : public Json::json_sax_t {
 public:
  TreeBuilder(std::string_view text, Json& root) : text_(text), root_(root) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(int64_t value) override { return add(value); }
  bool number_unsigned(uint64_t value) override { return add(value); }
  bool string(std::string& value) override { return add(std::move(value)); }
  bool binary(Json::binary_t& /*value*/) override { return false; }
  bool start_object(size_t /*size*/) override { return open(Json::object()); }
  bool start_array(size_t /*size*/) override { return open(Json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  // The library converts through the locale, and puts the locale's decimal mark in `digits`.
  bool number_float(double value, const std::string& digits) override {
    std::string plain = digits;
    const size_t mark = plain.find_first_not_of("0123456789eE+-");
    if (mark != std::string::npos) plain[mark] = '.';
    return add(number_from_text(plain).value_or(value));
  }

  bool key(std::string& name) override {
    Level& level = levels_.back();
    level.key = lower_case(name);
    if (level.value->contains(level.key)) throw Error(path() + ": this key is repeated");
    return true;
  }

  bool parse_error(size_t bytes_read, const std::string& token,
                   const Json::exception& error) override {
    throw Error(describe_syntax_error(text_, bytes_read, token, error));
  }

 private:
  struct Level {
    Json* value;
    std::string key;
  };

  Json& next_slot() {
    if (levels_.empty()) return root_;
    const Level& level = levels_.back();
    return level.value->is_array() ? level.value->emplace_back() : (*level.value)[level.key];
  }

  bool add(Json value) {
    next_slot() = std::move(value);
    return true;
  }

  bool open(Json container) {
    if (levels_.size() == max_json_depth) {
      throw Error("the JSON is nested more than " + std::to_string(max_json_depth) + " deep");
    }
    levels_.push_back({&(next_slot() = std::move(container)), {}});
    return true;
  }

  bool close() {
    levels_.pop_back();
    return true;
  }

  std::string path() const {
    constexpr size_t max_key_bytes = 128;
    std::string text;
    for (const Level& level : levels_) {
      if (level.value->is_array()) {
        text.append("[").append(std::to_string(level.value->size() - 1)).append("]");
      } else {
        text.append(text.empty() ? "" : ".").append(level.key, 0, max_key_bytes);
      }
    }
    return printable(text);
  }

  std::string_view text_;
  Json& root_;
  std::vector<Level> levels_;
};

// The library takes a zero byte for the end of the text, and would ignore what follows it.
void refuse_zero_bytes(std::string_view text) {
  const size_t at = text.find('\0');
  if (at == std::string_view::npos) return;
  const auto line = std::ranges::count(text.substr(0, at), '\n') + 1;
  throw Error("line " + std::to_string(line) + ": a zero byte; this is not JSON text");
}

// The library's words, without its own prefix and its echo of the token, which has no limit.
std::string cause_of(const std::exception& error, const std::string& token) {
  constexpr size_t max_bytes = 200;
  std::string cause = error.what();
  const std::string echo = "; last read: '" + token + "'";
  if (const size_t at = cause.find(echo); at != cause.npos) cause.erase(at, echo.size());
  const size_t dash = cause.find(" - ");
  return printable(cause.substr(dash == cause.npos ? cause.find(' ') + 1 : dash + 3, max_bytes));
}

bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }

size_t character_start(std::string_view text, size_t at) {
  while (at > 0 && at < text.size() && !starts_character(text[at])) --at;
  return at;
}

// The line, or the part of a long one that is near byte `at`, with >>> before that byte.
std::string marked_line(std::string_view line, size_t at) {
  constexpr size_t reach = 60;  // bytes on each side
  const size_t indent = std::min(line.find_first_not_of(" \t"), at);
  const size_t first = std::max(indent, character_start(line, at - std::min(at, reach)));
  const size_t last = character_start(line, at + reach);
  return (first > indent ? "..." : "") + printable(line.substr(first, at - first)) + ">>>" +
         printable(line.substr(at, last - at)) + (last < line.size() ? "..." : "");
}

}  // namespace

std::string describe_syntax_error(std::string_view text, size_t bytes_read,
                                  const std::string& token, const std::exception& error) {
  // The library counts the end of the text as one more byte.
  const bool at_end = bytes_read > text.size();
  const std::string_view before = text.substr(
      0, at_end ? text.find_last_not_of(" \t\n") + 1 : character_start(text, bytes_read - 1));
  const size_t start = before.rfind('\n') + 1;
  const std::string_view line = text.substr(start, text.find('\n', start) - start);
  return "line " + std::to_string(std::ranges::count(before, '\n') + 1) + ", column " +
         std::to_string(std::ranges::count_if(before.substr(start), starts_character) + 1) + ": " +
         (at_end ? "the text is cut short: " : "") + cause_of(error, token) +
         ", here: " + marked_line(line, before.size() - start);
}

Json parse_json(std::string_view bytes) {
  if (bytes.size() > max_json_bytes) {
    throw Error("the text is longer than the limit of " + std::to_string(max_json_bytes >> 20U) +
                " MiB");
  }
  const std::string text = decode_text(bytes);
  refuse_zero_bytes(text);
  Json root;
  TreeBuilder builder(text, root);
  Json::sax_parse(text, &builder, Json::input_format_t::json, /*strict=*/true,
                  /*ignore_comments=*/true);
  return root;
}

}  // namespace fpssim
