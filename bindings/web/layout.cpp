// Tells JavaScript the constants of fpssim.h, and how this compiler lays out its structs.
#include <string>
#include <type_traits>

#include "reflection.hpp"

namespace {

// As DataView names it, or "Text" for a character.
template <class Value>
std::string type_name() {
  if constexpr (std::is_same_v<Value, char>) return "Text";
  if constexpr (std::is_class_v<Value>) return "Uint8";
  const std::string bits = std::to_string(8 * sizeof(Value));  // NOLINT(bugprone-sizeof-expression)
  if constexpr (std::is_floating_point_v<Value>) return "Float" + bits;
  return (sizeof(Value) == 8 ? "Big" : "") + std::string(std::is_signed_v<Value> ? "Int" : "Uint") +
         bits;
}

std::string member(const std::string& name, const std::string& value) {
  return '"' + name + "\":" + value + ',';
}

std::string object(std::string members) {
  if (!members.empty()) members.pop_back();
  return '{' + members + '}';
}

// An array of arrays counts as one flat array, and a struct within a struct as its bytes.
template <class Struct>
std::string describe(const char* name) {
  Struct item{};
  std::string fields;
  bindings::for_each_field(item, [&]<class Field>(const char* field_name, Field& field) {
    const auto offset = reinterpret_cast<char*>(&field) - reinterpret_cast<char*>(&item);
    fields +=
        member(field_name,
               object(member("type", '"' + type_name<std::remove_all_extents_t<Field>>() + '"') +
                      member("offset", std::to_string(offset)) +
                      member("size", std::to_string(sizeof(Field)))));
  });
  return member(
      name, object(member("size", std::to_string(sizeof item)) + member("fields", object(fields))));
}

std::string describe_header() {
  std::string structs;
  for (const std::string& each : {
#include "structs.inc"
       })
    structs += each;
  std::string constants;
  bindings::for_each_constant(
      [&](const char* name, int64_t value) { constants += member(name, std::to_string(value)); });
  return object(member("structs", object(structs)) + member("constants", object(constants)));
}

}  // namespace

// As JSON.
extern "C" const char* fpssim_layout() {
  static const std::string text = describe_header();
  return text.c_str();
}
