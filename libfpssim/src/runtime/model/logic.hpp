// A scenario's own rules, compiled: variables, expressions and triggers.
#pragma once

#include <optional>

#include "runtime/schema/messages.hpp"
#include "runtime/schema/name_key.hpp"
#include "runtime/schema/weapon.hpp"

namespace fpssim {

// A number is in x. So is an actor's or an object's id, a team, and the number of a name.
using Value = WorldPoint;

struct Evaluation;
struct Expression;

// An operator, a function, a field or an edit of the language.
struct Operation {
  std::string_view name;  // a field's begins with a dot
  // Such as "actor, number, other=actor -> number". Those with a name are optional.
  std::string_view signature;
  Value (*run)(Evaluation& in, const Expression& self);
};

// A tree whose types have been checked, and whose names have been resolved.
struct Expression {
  const Operation* operation = nullptr;  // null for an optional argument that was left out
  std::span<const Expression> arguments;
  Value constant;                 // a literal, or the index of a variable
  std::string_view text;          // a name that only the running game can resolve
  std::span<const uint32_t> ids;  // of a named object: for each level, or one for all
};

enum class ForEach : int32_t { none, actor, team };

// What a trigger can wait for, besides a kind of event.
inline constexpr uint32_t on_start = event_kind_names.size();
inline constexpr uint32_t on_tick = on_start + 1;

struct TriggerSpec {
  uint32_t name = 0;  // its number
  uint32_t on = 0;
  Ticks every = 0;  // 0: on each tick
  Ticks delay = 0;
  ForEach for_each{};
  bool once = false;
  Expression condition;
  std::span<const Expression> statements;
  std::optional<uint32_t> level = {};  // the only one that it runs on, if it came with a level
};

// The `do` of a line of the script.
struct ScriptedEdit {
  uint32_t tick = 0;   // on which it runs
  uint32_t actor = 0;  // an id, or 0
  TriggerSpec trigger;
};

// A built-in weapon, for `give`.
struct NamedWeapon {
  uint32_t key = 0;  // the label of its name, which a Weapon row's `carried` holds
  std::string_view name;
  WeaponParams params;
};

// A trigger that waits for some kind of event.
struct Listener {
  uint32_t object = 0;   // unless 0, its condition holds only for this object or its copies
  uint32_t trigger = 0;  // an index
};

struct Logic {
  std::array<std::span<const double>, 3> variables;  // their first values, by fps_scope
  std::span<const TriggerSpec> triggers;
  std::array<std::span<const Listener>, on_tick + 1> listeners;  // by `on`, sorted
  std::span<const ScriptedEdit> scripted;                        // in order of time
  std::span<const NamedWeapon> weapons;
  std::span<const uint32_t> reward_terms;  // the numbers of their names
  std::span<const uint32_t> causes;        // likewise, by Refusal

  bool has_statements() const { return !triggers.empty() || !scripted.empty(); }
};

}  // namespace fpssim
