#include "compiler/scenario/node.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/schema/limits.hpp"

namespace fpssim {
namespace {

std::string describe(const Json& json) {
  if (json.is_string()) return "the text " + in_quotes(json.get_ref<const std::string&>());
  if (json.is_number()) return number_text(json.get<double>());
  if (json.is_array()) return "a list of " + std::to_string(json.size());
  return json.is_object() ? "an object" : json.dump();
}

std::string range_text(double min, double max) {
  return " from " + number_text(min) + " to " + number_text(max);
}

}  // namespace

void Node::fail(const std::string& problem) const {
  throw Error(path_.empty() ? problem : path_ + ": " + problem);
}

void Node::fail_expecting(const std::string& expected) const {
  fail("expected " + expected + ", but found " + describe(*json_));
}

bool Node::is_null() const { return json_->is_null(); }
bool Node::is_text() const { return json_->is_string(); }
bool Node::is_number() const { return json_->is_number(); }
bool Node::is_list() const { return json_->is_array(); }

void Node::require_object() const {
  if (!json_->is_object()) fail_expecting("an object");
}

std::string Node::path_of(std::string_view key) const {
  return (path_.empty() ? "" : path_ + ".") + printable(key.substr(0, 80));
}

std::vector<std::string> Node::keys() const {
  require_object();
  std::vector<std::string> keys;
  for (auto member = json_->begin(); member != json_->end(); ++member) keys.push_back(member.key());
  return keys;
}

void Node::allow_keys(std::span<const std::string_view> known) const {
  for (const std::string& key : keys()) {
    if (std::find(known.begin(), known.end(), key) != known.end()) continue;
    at(key).fail("unknown key; " + suggestion(key, known));
  }
}

std::optional<Node> Node::find(std::string_view key) const {
  require_object();
  const auto found = json_->find(key);
  if (found == json_->end()) return std::nullopt;
  return Node(*found, path_of(key));
}

std::optional<Node> Node::given(std::string_view key) const {
  std::optional<Node> node = find(key);
  return node && node->is_null() ? std::nullopt : node;
}

Node Node::at(std::string_view key) const {
  std::optional<Node> node = find(key);
  if (!node) fail("the key " + in_quotes(key) + " is missing");
  return *node;
}

size_t Node::size() const {
  if (!is_list()) fail_expecting("a list");
  return json_->size();
}

Node Node::item(size_t index) const {
  return Node(json_->at(index), path_ + "[" + std::to_string(index) + "]");
}

std::vector<Node> Node::items_of(std::string_view key) const {
  std::vector<Node> items;
  const std::optional<Node> list = given(key);
  for (size_t i = 0; list && i < list->size(); ++i) items.push_back(list->item(i));
  return items;
}

bool Node::flag() const {
  if (!json_->is_boolean()) fail_expecting("true or false");
  return json_->get<bool>();
}

double Node::number(double min, double max) const {
  const double value = is_number() ? json_->get<double>() : NAN;
  if (!(value >= min && value <= max)) fail_expecting("a number" + range_text(min, max));
  return value + 0.0;
}

int64_t Node::whole(double min, double max) const {
  const double value = is_number() ? json_->get<double>() : NAN;
  if (!(value >= min && value <= max) || value != std::floor(value)) {
    fail_expecting("a whole number" + range_text(min, max));
  }
  return static_cast<int64_t>(value);
}

std::string Node::text() const {
  if (!is_text()) fail_expecting("text");
  const auto& text = json_->get_ref<const std::string&>();
  if (text.find('\0') != std::string::npos) fail("text cannot hold a zero character");
  return text;
}

std::string Node::word() const { return lower_case(text()); }

size_t Node::choice(std::span<const std::string_view> choices) const {
  if (!is_text()) {
    std::string names;
    for (const std::string_view name : choices)
      names += (names.empty() ? "" : ", ") + in_quotes(name);
    fail_expecting("one of " + names);
  }
  const auto found = std::find(choices.begin(), choices.end(), word());
  if (found == choices.end()) {
    fail("unknown value " + in_quotes(text()) + "; " + suggestion(word(), choices));
  }
  return found - choices.begin();
}

std::vector<uint32_t> Node::different_choices(std::span<const std::string_view> choices) const {
  std::vector<uint32_t> chosen;
  for (size_t i = 0; i < size(); ++i) {
    const auto index = static_cast<uint32_t>(item(i).choice(choices));
    if (std::find(chosen.begin(), chosen.end(), index) != chosen.end())
      item(i).fail(in_quotes(choices[index]) + " is repeated");
    chosen.push_back(index);
  }
  return chosen;
}

WorldPoint Node::triple(double min, double max) const {
  if (!is_list() || size() != 3) fail_expecting("a list of three numbers");
  return {item(0).number(min, max), item(1).number(min, max), item(2).number(min, max)};
}

WorldPoint Node::point() const { return triple(-max_coordinate, max_coordinate); }

}  // namespace fpssim
