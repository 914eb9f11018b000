#include "compiler/scenario/actors/read_machine.hpp"

#include <algorithm>

#include "compiler/scenario/read_params.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

constexpr size_t max_states = 256;

constexpr std::array state_keys{
    rows::custom("do", "The action that it takes in this state; by default `stand`.", "text"),
    rows::custom("run", "Whether it moves at `run_speed`; by default false.", "flag"),
    rows::custom("next", "Transitions, of which the first that holds is taken.",
                 "list[brain.states.any.next]"),
};

constexpr std::array transition_keys{
    rows::custom("if", "Conditions that must all hold; by default none.", "object"),
    rows::custom("go", "The state to enter.", "text"),
};

const Param* read_parameter_name(const Node& value, ConditionKind test) {
  const ParamType type = takes_duration(test) ? ParamType::duration : ParamType::real;
  std::vector<std::string_view> names;
  std::vector<const Param*> params;
  for (const Param& param : brain_table.params) {
    if (param.type != type) continue;
    names.push_back(param.name);
    params.push_back(&param);
  }
  return params[value.choice(names)];
}

Condition read_condition(const Node& value, ConditionKind test, int32_t tick_rate) {
  if (takes_flag(test)) return {test, value.flag() ? 1.0 : 0.0};
  if (value.is_text()) return {test, 0, read_parameter_name(value, test)};
  if (!takes_duration(test)) return {test, static_cast<float>(value.number(0, 1e9))};
  return {test, static_cast<double>(to_ticks(value.number(0, max_duration), tick_rate))};
}

Transition read_transition(const Node& object, Scenario& scenario) {
  check_keys(object, transition_table);
  Transition transition{{}, scenario.storage.keep(object.at("go").word())};
  transition.go_key = short_key(transition.go);
  const std::optional<Node> conditions = object.given("if");
  if (!conditions) return transition;
  std::vector<std::string_view> keys(condition_names.begin(), condition_names.end());
  keys.emplace_back("when");
  conditions->allow_keys(keys);
  if (const auto when = conditions->given("when")) {
    Expression* compiled = &scenario.storage.keep_object(Expression{});
    scenario.logic_needs.conditions.push_back({*when, compiled});
    transition.when = compiled;
  }
  std::vector<Condition> all;
  for (size_t i = 0; i < condition_names.size(); ++i) {
    if (const auto value = conditions->find(condition_names[i])) {
      all.push_back(read_condition(*value, static_cast<ConditionKind>(i), scenario.tick_rate));
    }
  }
  transition.conditions = scenario.storage.keep(std::move(all));
  return transition;
}

MachineState read_state(const Node& object, const std::string& name, Scenario& scenario) {
  with_error_context(object.path(), Fault::scenario, [&] { check_name(name); });
  check_keys(object, brain_state_table);
  MachineState state{scenario.storage.keep(name), short_key(name), scenario.names.add(name)};
  if (const auto action = object.find("do"))
    state.action = static_cast<Action>(action->choice(action_names));
  if (const auto run = object.find("run")) state.run = run->flag();
  std::vector<Transition> transitions;
  for (const Node& item : object.items_of("next"))
    transitions.push_back(read_transition(item, scenario));
  state.transitions = scenario.storage.keep(std::move(transitions));
  return state;
}

void check_transitions(const StateMachine& machine, const Node& states) {
  for (const MachineState& state : machine.states) {
    const std::optional<Node> own = states.find(state.name);
    if (machine.find(state.key) != &state) states.fail("rename the state " + in_quotes(state.name));
    for (size_t i = 0; i < state.transitions.size(); ++i) {
      const Transition& transition = state.transitions[i];
      if (machine.find(transition.go_key) != nullptr) continue;
      if (own) own->at("next").item(i).at("go").fail(unknown_state(machine, transition.go));
      states.fail("the inherited state " + in_quotes(state.name) + " leads to " +
                  in_quotes(transition.go) + ", which is gone");
    }
  }
}

}  // namespace

constinit const ParamGroup brain_state_table{"brain.states.*", state_keys};
constinit const ParamGroup transition_table{"brain.states.*.next", transition_keys};

std::string unknown_state(const StateMachine& machine, std::string_view name) {
  std::vector<std::string_view> names;
  names.reserve(machine.states.size());
  for (const MachineState& state : machine.states) names.emplace_back(state.name);
  return "unknown state " + in_quotes(name) + "; " + suggestion(name, names);
}

const StateMachine* read_machine(const Node& brain, const StateMachine* inherited,
                                 Scenario& scenario) {
  const std::optional<Node> states = brain.given("states");
  const std::optional<Node> start = brain.given("start");
  if (inherited == nullptr && !states) {
    brain.fail(R"(there is no brain to change: give "states", or a "base" such as "bot")");
  }
  if (!states && !start) return inherited;

  StateMachine machine = inherited != nullptr ? *inherited : StateMachine{};
  if (states) {
    const std::vector<std::string> names = states->keys();
    if (names.size() > max_states)
      states->fail("more than " + std::to_string(max_states) + " states");
    std::vector<MachineState> all = to_vector(machine.states);
    for (const std::string& name : names) {
      std::erase_if(all, [&](const MachineState& state) { return state.name == name; });
      if (const auto state = states->given(name)) all.push_back(read_state(*state, name, scenario));
    }
    if (all.empty()) states->fail("a brain needs at least one state");
    std::ranges::sort(all, {}, &MachineState::name);
    machine.states = scenario.storage.keep(std::move(all));
    check_transitions(machine, *states);
  }
  if (start) machine.start = scenario.storage.keep(start->word());
  if (machine.find(short_key(machine.start)) == nullptr) {
    if (start) start->fail(unknown_state(machine, machine.start));
    machine.start = machine.states.size() == 1 ? machine.states[0].name
                                               : scenario.storage.keep(brain.at("start").word());
  }
  return &scenario.storage.keep_object(machine);
}

}  // namespace fpssim
