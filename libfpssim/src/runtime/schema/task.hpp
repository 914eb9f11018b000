// The parameters of a task: its steps, actions and rewards.
#pragma once

#include "runtime/schema/parameter.hpp"

namespace fpssim {

struct TaskParams {
  int32_t ticks_per_step;
  int32_t max_steps;  // negative: no limit
  float team_spirit;
  bool teacher;
};

enum class ActionKind : int32_t { continuous, multi_discrete, discrete };

struct ActionParams {
  ActionKind kind;
  float turn_speed;
  int32_t turn_steps;
};

// The parts of an Input that an action can work. Axes come before buttons.
enum class Control : uint32_t {
  forward,
  right,
  up,
  turn_left,
  look_up,
  jump,
  run,
  crouch,
  fire,
  reload,
  weapon_slot,
  use
};
inline constexpr std::array<std::string_view, 12> control_names{
    "forward", "right",  "up",   "turn_left", "look_up",     "jump",
    "run",     "crouch", "fire", "reload",    "weapon_slot", "use"};

constexpr bool is_axis(Control control) { return control < Control::jump; }
constexpr bool is_turn(Control control) {
  return control == Control::turn_left || control == Control::look_up;
}

// A value for each control: an axis from -1 to 1, a button as 0 or 1, and a slot's number.
struct Command {
  std::array<float, control_names.size()> values{};

  float& operator[](Control control) { return values[static_cast<size_t>(control)]; }
  float operator[](Control control) const { return values[static_cast<size_t>(control)]; }
};

inline constexpr size_t max_own_terms = 32;

// A weight for each term of the reward, or how much of each has happened.
struct RewardTerms {
  double tick;
  double kill;
  double team_kill;
  double death;
  double damage_dealt;
  double team_damage;
  double damage_taken;
  double shot;
  double hit;
  double pickup;
  double goal;
  double progress;
  double score;
  double win;
  double loss;
  std::array<double, max_own_terms> own;  // those that the scenario's triggers pay
};

extern const ParamGroup task_table;
extern const ParamGroup action_table;
extern const ParamGroup reward_table;

}  // namespace fpssim
