// A brain's state machine.
#pragma once

#include "runtime/model/logic.hpp"
#include "runtime/schema/parameter.hpp"

namespace fpssim {

enum class Action : int32_t {
  stand,
  chase,
  attack,
  patrol,
  flee,
  wander,
  follow,
  charge,
  go_home,
  explore,
  fight,
  investigate,
  take_cover,
  guard,
};

enum class ConditionKind : int32_t {
  visible,
  hurt,
  arrived,
  dead,
  has_target,
  has_markers,
  heard,
  ally_sees,
  nearer_than,
  farther_than,
  health_below,
  health_above,
  ammo_below,
  unseen_for,
  in_state_for,
};

// The names that scenarios use, in the order of the enums.
inline constexpr std::array<std::string_view, 14> action_names{
    "stand",  "chase",   "attack",  "patrol", "flee",        "wander",     "follow",
    "charge", "go_home", "explore", "fight",  "investigate", "take_cover", "guard"};
inline constexpr std::array<std::string_view, 15> condition_names{
    "visible",      "hurt",         "arrived",    "dead",        "has_target",
    "has_markers",  "heard",        "ally_sees",  "nearer_than", "farther_than",
    "health_below", "health_above", "ammo_below", "unseen_for",  "in_state_for"};

constexpr bool takes_flag(ConditionKind test) { return test < ConditionKind::nearer_than; }
constexpr bool takes_duration(ConditionKind test) { return test >= ConditionKind::unseen_for; }

struct Condition {
  ConditionKind test = ConditionKind::visible;
  double value = 0;                  // 0 or 1, metres, health, rounds or ticks
  const Param* parameter = nullptr;  // a brain parameter that stands for the value
};

struct Transition {
  std::span<const Condition> conditions;  // all must hold
  std::string_view go;
  uint32_t go_key = 0;
  const Expression* when = nullptr;  // unless null, this must hold too
};

struct MachineState {
  std::string_view name;
  uint32_t key = 0;     // stands for it in a world's state
  uint32_t number = 0;  // stands for it in events
  Action action = Action::stand;
  bool run = false;
  std::span<const Transition> transitions;
};

struct StateMachine {
  std::span<const MachineState> states;  // sorted by name
  std::string_view start;

  const MachineState* find(uint32_t key) const {
    for (const MachineState& state : states) {
      if (state.key == key) return &state;
    }
    return nullptr;
  }
};

}  // namespace fpssim
