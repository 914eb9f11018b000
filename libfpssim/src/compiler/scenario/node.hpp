#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/support/json.hpp"
#include "runtime/math/vec3.hpp"

namespace fpssim {

// A value in a scenario, with the path that its errors name.
class Node {
 public:
  explicit Node(const Json& json, std::string path = "") : json_(&json), path_(std::move(path)) {}

  const Json& json() const { return *json_; }
  const std::string& path() const { return path_; }
  [[noreturn]] void fail(const std::string& problem) const;
  [[noreturn]] void fail_expecting(const std::string& expected) const;

  bool is_null() const;
  bool is_text() const;
  bool is_number() const;
  bool is_list() const;

  // Of an object.
  std::vector<std::string> keys() const;
  void allow_keys(std::span<const std::string_view> known) const;
  std::optional<Node> find(std::string_view key) const;
  // As find, but null counts as absent.
  std::optional<Node> given(std::string_view key) const;
  Node at(std::string_view key) const;

  // Of a list.
  size_t size() const;
  Node item(size_t index) const;
  // The items of the list under `key`; none if it is absent.
  std::vector<Node> items_of(std::string_view key) const;

  bool flag() const;
  double number(double min, double max) const;
  int64_t whole(double min, double max) const;
  std::string text() const;
  // In lower case: for enumerated values and the names of archetypes and states.
  std::string word() const;
  size_t choice(std::span<const std::string_view> choices) const;
  // Of a list, in which none may be repeated.
  std::vector<uint32_t> different_choices(std::span<const std::string_view> choices) const;
  WorldPoint triple(double min, double max) const;
  WorldPoint point() const;

 private:
  void require_object() const;
  std::string path_of(std::string_view key) const;

  const Json* json_;
  std::string path_;
};

}  // namespace fpssim
