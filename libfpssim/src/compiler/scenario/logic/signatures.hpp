// The language's types, and what its operations take and give.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runtime/model/logic.hpp"

namespace fpssim {

// Any can be that of a parameter. A value has one of those up to `text`.
enum class Type {
  number,
  point,
  actor,
  object,
  team,
  archetype,
  weapon,       // one to give
  weapon_name,  // one to compare
  hit_zone,
  state,
  signal,
  none,
  text,  // a name in quotes, until a parameter says what it names
  truth,
  vector,  // unlike `point`, it does not take an actor or an object for its position
  place,
  prop,
  zone,
  platform,
  original,  // an object that has copies
  team_or_none,
  term,
  parameter,
  value,  // for the parameter before it
  new_name,
  policy,
  action,  // one fixed name
};

struct Parameter {
  Type type{};
  std::string_view keyword;  // if it has one, it is optional
  std::string_view action;
};

struct Signature {
  const Operation* operation = nullptr;
  std::vector<Parameter> parameters;
  std::optional<Type> result;  // an edit has none
  bool is_word = false;        // it is written with no brackets
};

// Of every operation that can be written, by name.
const std::multimap<std::string_view, Signature>& signatures();
// The first of that name.
const Operation* operation_named(std::string_view name);
// One that an owner of that type is known to have.
const Operation* field_named(std::string_view name, Type owner);

// Such as "an actor".
std::string describe(Type type);
// Such as "heal(actor, number)".
std::string describe(const Signature& signature);

}  // namespace fpssim
