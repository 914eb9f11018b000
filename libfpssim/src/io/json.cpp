#include "io/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/error.hpp"
#include "io/json_syntax.hpp"
#include "io/text.hpp"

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

  bool parse_error(size_t bytes_read, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    throw Error(explain_syntax_error(text_, bytes_read));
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

}  // namespace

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
