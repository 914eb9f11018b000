#include "compiler/scenario/task/read_actions.hpp"

#include <algorithm>

#include "compiler/scenario/document.hpp"
#include "compiler/scenario/read_params.hpp"
#include "compiler/support/text.hpp"

namespace fpssim {
namespace {

constexpr size_t max_choices = 4096;

// The opposite of each axis.
constexpr std::array<std::string_view, 5> opposite_names{"backward", "left", "down", "turn_right",
                                                         "look_down"};

std::vector<NamedCommand> basic_commands(Storage& storage) {
  std::vector<NamedCommand> commands{{"none"}};
  const auto add = [&](std::string_view name, size_t control, float value) {
    commands.push_back({name});
    commands.back().command.values.at(control) = value;
  };
  const auto slot_control = static_cast<size_t>(Control::weapon_slot);
  for (size_t i = 0; i < control_names.size(); ++i) {
    if (i != slot_control) add(control_names.at(i), i, 1);
  }
  for (size_t i = 0; i < opposite_names.size(); ++i) add(opposite_names.at(i), i, -1);
  for (uint32_t slot = 1; slot <= max_weapons; ++slot)
    add(storage.keep("weapon_" + std::to_string(slot)), slot_control, static_cast<float>(slot));
  return commands;
}

NamedCommand read_joined_words(const Node& text, Storage& storage) {
  Storage names;
  const std::vector<NamedCommand> basics = basic_commands(names);
  std::vector<std::string_view> known;
  known.reserve(basics.size());
  for (const NamedCommand& basic : basics) known.emplace_back(basic.name);
  std::string words = text.word();
  std::erase(words, ' ');
  NamedCommand joined{storage.keep(std::move(words))};
  for (size_t start = 0; start <= joined.name.size();) {
    const std::string_view word = joined.name.substr(start, joined.name.find('+', start) - start);
    start += word.size() + 1;
    const size_t found = std::find(known.begin(), known.end(), word) - known.begin();
    if (found == known.size())
      text.fail("unknown action " + in_quotes(word) + "; " + suggestion(word, known));
    for (size_t i = 0; i < control_names.size(); ++i) {
      const float value = basics[found].command.values.at(i);
      if (value != 0 && std::exchange(joined.command.values.at(i), value) != 0)
        text.fail("it works " + std::string(control_names.at(i)) + " twice");
    }
  }
  return joined;
}

NamedCommand read_control_values(const Node& object, Storage& storage) {
  std::vector<std::string_view> known(control_names.begin(), control_names.end());
  known.emplace_back("name");
  object.allow_keys(known);
  NamedCommand named{storage.keep(read_name(object.at("name")))};
  for (uint32_t i = 0; i < control_names.size(); ++i) {
    const auto control = static_cast<Control>(i);
    const std::optional<Node> value = object.given(control_names.at(i));
    if (!value) continue;
    if (is_axis(control)) {
      named.command[control] = static_cast<float>(value->number(-1, 1));
    } else if (control == Control::weapon_slot) {
      named.command[control] = static_cast<float>(value->whole(0, max_weapons));
    } else {
      named.command[control] = value->flag() ? 1 : 0;
    }
  }
  return named;
}

void read_choices(const Node& list, ActionSpec& spec, Storage& storage) {
  if (list.size() == 0 || list.size() > max_choices)
    list.fail_expecting("a list of 1 to " + std::to_string(max_choices) + " actions");
  spec.params.kind = ActionKind::discrete;
  std::vector<NamedCommand> choices;
  for (size_t i = 0; i < list.size(); ++i) {
    const Node item = list.item(i);
    choices.push_back(item.is_text() ? read_joined_words(item, storage)
                                     : read_control_values(item, storage));
  }
  spec.choices = storage.keep(std::move(choices));
}

std::span<const Control> read_controls(const Node& list, Storage& storage) {
  std::vector<Control> controls;
  for (const uint32_t index : list.different_choices(control_names))
    controls.push_back(static_cast<Control>(index));
  if (controls.empty()) list.fail_expecting("a list of at least one control");
  return storage.keep(std::move(controls));
}

void read_action_object(const Node& object, ActionSpec& spec, Storage& storage) {
  read_params(object, action_table, &spec.params, 1);
  const bool is_discrete = spec.params.kind == ActionKind::discrete;
  const std::optional<Node> controls = object.given("controls");
  if (is_discrete || object.given("choices")) {
    if (controls) controls->fail(R"(give either this or "choices")");
    if (object.given("kind") && !is_discrete)
      object.at("kind").fail(R"(with "choices", the kind is "discrete")");
    return read_choices(object.at("choices"), spec, storage);
  }
  if (controls) spec.controls = read_controls(*controls, storage);
}

}  // namespace

ActionSpec read_actions(const Node& actions, const Scenario& scenario, Storage& storage) {
  ActionSpec spec{defaults_of(scenario).read<ActionParams>(action_table)};
  if (actions.is_list()) {
    read_choices(actions, spec, storage);
  } else if (actions.is_text()) {
    spec.params.kind =
        static_cast<ActionKind>(actions.choice(action_table.find("kind")->choices.first(2)));
  } else {
    read_action_object(actions, spec, storage);
  }
  if (spec.controls.empty() && spec.choices.empty()) {
    const std::optional<Node> stored = defaults_of(scenario).stored(action_table, "controls");
    spec.controls = stored ? read_controls(*stored, storage) : default_controls;
  }
  spec.turn_per_tick = spec.params.turn_speed / static_cast<float>(scenario.tick_rate);
  spec.weapon_slots = std::max(scenario.capacity.weapons, 1);
  return spec;
}

}  // namespace fpssim
