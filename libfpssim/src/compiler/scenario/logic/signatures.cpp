
#include "compiler/scenario/logic/signatures.hpp"

#include <algorithm>

#include "runtime/sim/logic/operations.hpp"
#include "runtime/sim/triggers/statements.hpp"

namespace fpssim {
namespace {

struct TypeName {
  std::string_view in_signatures;
  std::string_view in_messages;
};

// In the order of Type.
constexpr auto type_names = std::to_array<TypeName>({{"number", "a number"},
                                                     {"point", "a point"},
                                                     {"actor", "an actor"},
                                                     {"object", "an object"},
                                                     {"team", "a team"},
                                                     {"archetype", "an archetype"},
                                                     {"weapon", "a weapon"},
                                                     {"weapon_name", "a weapon's name"},
                                                     {"hit_zone", "a hit zone"},
                                                     {"state", "a brain state"},
                                                     {"signal", "a signal"},
                                                     {"none", "None"},
                                                     {"text", "a name"},
                                                     {"truth", "a number or a condition"},
                                                     {"vector", "[x, y, z]"},
                                                     {"place", "a point, 'random' or 'spawn'"},
                                                     {"prop", "a prop"},
                                                     {"zone", "a zone"},
                                                     {"platform", "a platform"},
                                                     {"original", "a prop, a pickup or a zone"},
                                                     {"team_or_none", "a team or None"},
                                                     {"term", "the name of a reward term"},
                                                     {"parameter", "the name of a parameter"},
                                                     {"value", "a value for that parameter"},
                                                     {"new_name", "a name"},
                                                     {"policy", "the name of a policy"},
                                                     {"action", "an order"}});

Type type_named(std::string_view name) {
  return static_cast<Type>(std::ranges::find(type_names, name, &TypeName::in_signatures) -
                           type_names.begin());
}

Parameter read_parameter(std::string_view text) {
  if (text.starts_with('\'')) return {Type::action, "", text.substr(1, text.size() - 2)};
  const size_t equals = text.find('=');
  if (equals == std::string_view::npos) return {type_named(text)};
  return {type_named(text.substr(equals + 1)), text.substr(0, equals)};
}

Signature read_signature(const Operation& operation) {
  std::string_view text = operation.signature;
  Signature signature{&operation};
  signature.is_word = text.starts_with("->");
  if (const size_t arrow = text.find("-> "); arrow != std::string_view::npos) {
    signature.result = type_named(text.substr(arrow + 3));
    text = text.substr(0, arrow);
  }
  for (size_t start = 0;
       (start = text.find_first_not_of(", ()", start)) != std::string_view::npos;) {
    const std::string_view word = text.substr(start, text.find_first_of(", ", start) - start);
    signature.parameters.push_back(read_parameter(word));
    start += word.size();
  }
  return signature;
}

}  // namespace

const std::multimap<std::string_view, Signature>& signatures() {
  static const auto all = [] {
    std::multimap<std::string_view, Signature> found;
    for (const std::span<const Operation> table :
         {math_operations(), game_operations(), edit_operations()}) {
      for (const Operation& operation : table)
        found.emplace(operation.name, read_signature(operation));
    }
    return found;
  }();
  return all;
}

const Operation* operation_named(std::string_view name) {
  return signatures().lower_bound(name)->second.operation;
}

const Operation* field_named(std::string_view name, Type owner) {
  auto field = signatures().lower_bound(name);
  while (field->second.parameters[0].type != owner) ++field;
  return field->second.operation;
}

std::string describe(Type type) {
  return std::string(type_names.at(static_cast<size_t>(type)).in_messages);
}

std::string describe(const Signature& signature) {
  const std::string_view all = signature.operation->signature;
  return std::string(signature.operation->name) + "(" +
         std::string(signature.parameters.empty() ? "" : all.substr(0, all.find(" ->"))) + ")";
}

}  // namespace fpssim
