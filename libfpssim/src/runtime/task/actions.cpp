
#include "runtime/task/actions.hpp"

namespace fpssim {
namespace {

float continuous_value(const ActionSpec& spec, Control control, float number) {
  number = clamp(number, -1, 1);
  if (is_axis(control)) return number;
  const auto steps = static_cast<float>(control == Control::weapon_slot ? spec.weapon_slots : 1);
  return std::ceil(max(number, 0) * steps);
}

// Nothing comes first, so that zeros do nothing. An axis then goes 1, -1, 1/4, -1/4 and so on.
float discrete_value(Control control, uint32_t choice) {
  if (!is_axis(control) || choice == 0) return static_cast<float>(choice);
  const float size = 1 / static_cast<float>(1U << ((choice - 1) / 2 * 2));
  return choice % 2 == 1 ? size : -size;
}

// The quotient may be one rounding away from the number that gave this turn.
float share_of_full_turn(float turn, float full) {
  const float share = turn / full;
  for (const float near : {share, std::nextafter(share, 2.0F), std::nextafter(share, -2.0F)}) {
    if (near * full == turn) return near;
  }
  return share;
}

Command command_of(const ActionSpec& spec, const Input& input) {
  const auto axis = [](float value) { return clamp(value, -1, 1); };
  const auto turn = [&](float value) {
    return axis(share_of_full_turn(value, spec.turn_per_tick));
  };
  const auto button = [](uint8_t held) { return held != 0 ? 1.0F : 0.0F; };
  return {{axis(input.forward), axis(input.right), axis(input.up), turn(input.turn_left),
           turn(input.look_up), button(input.jump), button(input.run), button(input.crouch),
           button(input.fire), button(input.reload), static_cast<float>(input.weapon_slot),
           button(input.use)}};
}

template <class MisfitOf>
float best_choice(uint32_t count, MisfitOf misfit_of) {
  uint32_t best = 0;
  for (uint32_t choice = 1; choice < count; ++choice) {
    if (misfit_of(choice) < misfit_of(best)) best = choice;
  }
  return static_cast<float>(best);
}

float command_misfit(const Command& a, const Command& b) {
  float sum = 0;
  for (size_t i = 0; i < a.values.size(); ++i) sum += square(a.values[i] - b.values[i]);
  return sum;
}

float continuous_number(const ActionSpec& spec, Control control, float value) {
  if (is_axis(control)) return value;
  if (value == 0) return -1;
  return control == Control::weapon_slot
             ? min((value - 0.5F) / static_cast<float>(spec.weapon_slots), 1)
             : 1;
}

}  // namespace

uint32_t choice_count(const ActionSpec& spec, size_t index) {
  if (spec.params.kind == ActionKind::continuous) return 0;
  if (spec.params.kind == ActionKind::discrete) return static_cast<uint32_t>(spec.choices.size());
  const Control control = spec.controls[index];
  if (control == Control::weapon_slot) return 1 + spec.weapon_slots;
  if (is_turn(control)) return 1 + 2 * spec.params.turn_steps;
  return is_axis(control) ? 3 : 2;
}

Command command_for(const ActionSpec& spec, const float* action) {
  if (spec.params.kind == ActionKind::discrete)
    return spec.choices[static_cast<size_t>(*action)].command;
  Command command;
  for (const Control control : spec.controls) {
    const float number = *action++;
    command[control] = spec.params.kind == ActionKind::continuous
                           ? continuous_value(spec, control, number)
                           : discrete_value(control, static_cast<uint32_t>(number));
  }
  return command;
}

void to_action(const ActionSpec& spec, const Input& input, float* action) {
  const Command wanted = command_of(spec, input);
  if (spec.params.kind == ActionKind::discrete) {
    *action = best_choice(choice_count(spec, 0), [&](uint32_t choice) {
      return command_misfit(spec.choices[choice].command, wanted);
    });
  }
  for (size_t i = 0; i < spec.controls.size(); ++i) {
    const Control control = spec.controls[i];
    const auto misfit = [&](uint32_t choice) {
      return std::fabs(discrete_value(control, choice) - wanted[control]);
    };
    action[i] = spec.params.kind == ActionKind::continuous
                    ? continuous_number(spec, control, wanted[control])
                    : best_choice(choice_count(spec, i), misfit);
  }
}

}  // namespace fpssim
