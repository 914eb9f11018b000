
#include "compiler/scenario/logic/read_logic.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler/scenario/actors/read_script.hpp"
#include "compiler/scenario/actors/supplies.hpp"
#include "compiler/scenario/document.hpp"
#include "compiler/scenario/logic/expressions.hpp"
#include "compiler/scenario/logic/syntax.hpp"
#include "compiler/scenario/logic/tokens.hpp"
#include "compiler/support/error.hpp"
#include "runtime/schema/parameter_rows.hpp"
#include "runtime/sim/core/refusal.hpp"

namespace fpssim {
namespace {

using namespace rows;

constexpr size_t max_variables = 256;
constexpr size_t max_triggers = 10'000;
constexpr size_t max_statements = 64;

// In the order of fps_scope.
constexpr std::array scope_keys{
    custom("world", "Names, each with its first value.", "map[number | flag]"),
    custom("team", "The same, for those that every team has.", "map[number | flag]"),
    custom("actor", "The same, for those that every actor has.", "map[number | flag]"),
};

namespace trigger_keys {
using Group = TriggerSpec;
constexpr std::array<Text, 3> subjects{"none", "actor", "team"};
constexpr std::array keys{
    custom("name", "For events and the viewer; by default its place, such as triggers[0].", "text"),
    custom("on", "A kind of event, or `start` or `tick`. Required.",
           "event_kind | 'start' | 'tick'"),
    custom("if", "An expression that must be true.", "text"),
    custom("do", "A statement, or a list of them. Required.", "text | list[text]"),
    duration(FPSSIM_KEY(every), 0, "With `tick`: how often it is looked at."),
    choice(FPSSIM_KEY(for_each), 0, subjects,
           "It runs once for each living actor, or for each team."),
    duration(FPSSIM_KEY(delay), 0, "From the condition to the statements."),
    flag(FPSSIM_KEY(once), false, "It fires only once in a game."),
};
}  // namespace trigger_keys

std::vector<Node> statements_of(const Node& owner) {
  const Node all = owner.at("do");
  if (all.is_text()) return {all};
  if (!all.is_list() || all.size() == 0 || all.size() > max_statements)
    all.fail_expecting("a statement, or a list of 1 to " + std::to_string(max_statements));
  return owner.items_of("do");
}

template <class Compile>
auto compiled_from(const Node& text, Compile compile) {
  const std::string source = text.text();
  return with_error_context(text.path(), Fault::scenario, [&] { return compile(source); });
}

void note_names_in(const Syntax& argument, std::set<std::string, std::less<>>& names) {
  if (argument.kind == Syntax::Kind::text) names.insert(argument.text);
  for (const Syntax& inner : argument.arguments) note_names_in(inner, names);
}

void note_what_it_makes(const Syntax& statement, LogicNeeds& needs) {
  constexpr size_t place_of_name = 5;
  for (size_t i = 0; i < statement.arguments.size(); ++i) {
    const Syntax& argument = statement.arguments[i];
    if (statement.text == "spawn_object" && i == 0) note_names_in(argument, needs.originals);
    if (statement.text == "signal" && i == 0) note_names_in(argument, needs.sent_signals);
    if (statement.text == "spawn" &&
        (argument.keyword.empty() ? i == place_of_name : argument.keyword == "name"))
      note_names_in(argument, needs.actor_names);
  }
}

// Any other built-in name gives way to a variable, so that a later release can add names.
bool is_kept_from_variables(size_t scope, std::string_view name) {
  const std::array<std::vector<std::string_view>, 3> kept{
      {{"actor", "other", "object", "amount", "position", "team", "time", "tick"},
       {"score"},
       {"id", "team", "score", "alive", "health", "position"}}};
  return is_reserved_word(name) || std::ranges::count(kept.at(scope), name) != 0;
}

void read_variables(const Node& all, Scenario& scenario) {
  check_keys(all, variables_table);
  for (size_t scope = 0; scope < scope_keys.size(); ++scope) {
    const std::optional<Node> group = all.given(scope_keys.at(scope).name);
    if (!group) continue;
    const std::vector<std::string>& names = scenario.variable_names.at(scope) = group->keys();
    if (names.size() > max_variables)
      group->fail("more than the limit of " + std::to_string(max_variables));
    std::vector<double> values;
    for (const std::string& name : names) {
      const Node value = group->at(name);
      if (!is_identifier(name) || name.size() > max_name_bytes)
        value.fail("a variable's name is up to " + std::to_string(max_name_bytes) +
                   " of a-z, 0-9 and _, and does not begin with a digit");
      if (is_kept_from_variables(scope, name))
        value.fail("that name already means something; choose another");
      values.push_back(value.json().is_boolean() ? static_cast<double>(value.flag())
                                                 : value.number(-1e15, 1e15));
    }
    scenario.logic.variables.at(scope) = scenario.storage.keep(std::move(values));
  }
}

uint32_t read_on(const Node& value) {
  std::vector<std::string_view> names(event_kind_names.begin() + 1, event_kind_names.end());
  names.insert(names.end(), {"start", "tick"});
  const auto on = static_cast<uint32_t>(1 + value.choice(names));
  if (on == FPS_EVENT_END) value.fail("nothing runs after the end; test for its cause");
  if (on == FPS_EVENT_REWARD || on == FPS_EVENT_TRIGGER || on == FPS_EVENT_TRIGGER_ERROR)
    value.fail("that event only reports what a trigger did; have that trigger send a signal");
  return on;
}

Context context_of(const TriggerSpec& trigger) {
  Context context;
  if (trigger.on < on_start) context = {"actor", "other", "object", "amount", "position"};
  if (trigger.on == FPS_EVENT_STATE) context.emplace_back("state");
  if (trigger.on == FPS_EVENT_SIGNAL) context.emplace_back("name");
  const bool is_hit = trigger.on == FPS_EVENT_HIT || trigger.on == FPS_EVENT_DAMAGE ||
                      trigger.on == FPS_EVENT_DEATH;
  if (is_hit) context.emplace_back("part");
  if (is_hit || trigger.on == FPS_EVENT_SHOT || trigger.on == FPS_EVENT_BOUNCE)
    context.emplace_back("weapon");
  if (trigger.for_each != ForEach::none)
    context.emplace_back(trigger.for_each == ForEach::actor ? "actor" : "team");
  return context;
}

// For a condition that begins `object == 'name'`, the id of that object's original; otherwise 0.
uint32_t required_object(const TriggerSpec& trigger, const Scenario& scenario) {
  const auto is = [](const Expression& each, std::string_view name) {
    return each.operation != nullptr && each.operation->name == name;
  };
  const Expression* test = &trigger.condition;
  while (is(*test, "and")) test = test->arguments.data();
  if (!is(*test, "==") || !is(test->arguments[0], "object") ||
      !test->arguments[0].arguments.empty())
    return 0;
  const Expression& name = test->arguments[1];
  const uint32_t level = trigger.level.value_or(0);
  const uint32_t id = is(name, "@constant") ? static_cast<uint32_t>(name.constant.x)
                      : is(name, "@object") && trigger.level ? name.ids[level]
                                                             : 0;
  const ObjectSpec* named = find_object(*scenario.baked_levels[level].objects, id).spec;
  return named != nullptr ? named->original : 0;
}

class LogicReader {
 public:
  explicit LogicReader(Scenario& scenario)
      : scenario_(scenario), vocabulary_{scenario, scenario.storage, &scenario} {}

  void read_triggers(const Node& root, std::span<const Node> brought) {
    std::vector<TriggerSpec> triggers;
    std::array<std::vector<Listener>, on_tick + 1> listeners;
    std::set<uint32_t> names;
    const auto read_list = [&](const Node& owner, std::optional<uint32_t> level) {
      for (const Node& node : owner.items_of("triggers")) {
        TriggerSpec& spec = triggers.emplace_back(trigger(node));
        spec.level = level;
        if (!names.insert(spec.name).second) node.fail("another trigger has the same name");
        listeners.at(spec.on).push_back(
            {required_object(spec, scenario_), static_cast<uint32_t>(triggers.size() - 1)});
      }
    };
    read_list(root, {});
    for (uint32_t level = 0; level < brought.size(); ++level) read_list(brought[level], level);
    scenario_.logic.triggers = scenario_.storage.keep(std::move(triggers));
    for (size_t on = 0; on < listeners.size(); ++on) {
      std::ranges::stable_sort(listeners.at(on), {}, &Listener::object);
      scenario_.logic.listeners.at(on) = scenario_.storage.keep(std::move(listeners.at(on)));
    }
  }

  void read_scripted(const std::vector<Node>& lines) {
    std::vector<ScriptedEdit> edits;
    for (const Node& line : lines) {
      if (!line.given("do")) continue;
      const std::vector<uint32_t> slots = script_slots(line, scenario_);
      const TriggerSpec trigger{
          .name = scenario_.names.add(line.path()),
          .statements = statements(line, slots.empty() ? Context{} : Context{"actor"})};
      const uint32_t tick = script_tick(line, scenario_.tick_rate) + 1;
      if (slots.empty()) edits.push_back({tick, 0, trigger});
      for (const uint32_t slot : slots) edits.push_back({tick, slot + 1, trigger});
      if (edits.size() > max_script_lines) line.fail("more than ten million lines over all actors");
    }
    std::ranges::stable_sort(edits, {}, &ScriptedEdit::tick);
    scenario_.logic.scripted = scenario_.storage.keep(std::move(edits));
  }

  Expression condition(const Node& text, const Context& context) const {
    return compiled_from(text, [&](const std::string& source) {
      return compile_expression(source, vocabulary_, context);
    });
  }

 private:
  std::span<const Expression> statements(const Node& owner, const Context& context) const {
    std::vector<Expression> all;
    for (const Node& text : statements_of(owner))
      all.push_back(compiled_from(text, [&](const std::string& source) {
        return compile_statement(source, vocabulary_, context);
      }));
    return scenario_.storage.keep(std::move(all));
  }

  TriggerSpec trigger(const Node& object) const {
    auto spec = defaults_of(scenario_).read<TriggerSpec>(trigger_table, object);
    const std::optional<Node> name = object.given("name");
    spec.name = scenario_.names.add(name ? read_name(*name) : object.path());
    spec.on = read_on(object.at("on"));
    if (spec.every != 0 && spec.on != on_tick)
      object.at("every").fail(R"(this needs "on": "tick")");
    if (const auto text = object.given("if")) spec.condition = condition(*text, context_of(spec));
    spec.statements = statements(object, context_of(spec));
    return spec;
  }

  Scenario& scenario_;
  Vocabulary vocabulary_;
};

}  // namespace

constinit const ParamGroup variables_table{"variables", scope_keys};
constinit const ParamGroup trigger_table{"triggers", trigger_keys::keys};

void note_what_statements_make(const Node& root, Scenario& scenario) {
  if (const auto triggers = root.given("triggers"); triggers && triggers->size() > max_triggers)
    triggers->fail("more than the limit of " + std::to_string(max_triggers));
  for (const char* list : {"triggers", "script"}) {
    for (const Node& owner : root.items_of(list)) {
      if (!owner.given("do")) continue;
      for (const Node& text : statements_of(owner))
        note_what_it_makes(compiled_from(text, parse_statement), scenario.logic_needs);
    }
  }
}

void read_logic(const Node& root, std::span<const Node> brought, const ProfileReader& profiles,
                Scenario& scenario) {
  Logic& logic = scenario.logic;
  logic.weapons = scenario.storage.keep(profiles.built_in_weapons());
  list_weapons(scenario);
  if (const auto variables = root.given("variables")) read_variables(*variables, scenario);
  LogicReader reader(scenario);
  reader.read_triggers(root, brought);
  reader.read_scripted(root.items_of("script"));
  const std::vector<UnreadCondition> conditions =
      std::exchange(scenario.logic_needs.conditions, {});
  for (const auto& [source, compiled] : conditions)
    *compiled = reader.condition(source, {"actor", "other"});
  logic.reward_terms = scenario.logic_needs.reward_terms;
  scenario.own_name_count = scenario.names.all().size();
  if (!logic.has_statements() && conditions.empty()) return;
  std::vector<uint32_t> causes;
  causes.reserve(refusal_names.size());
  for (const std::string_view name : refusal_names)
    causes.push_back(scenario.names.add(std::string(name)));
  logic.causes = scenario.storage.keep(std::move(causes));
}

}  // namespace fpssim
