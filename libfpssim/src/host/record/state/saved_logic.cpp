
#include "host/record/state/saved_logic.hpp"

#include <algorithm>

#include "compiler/support/columns.hpp"

namespace fpssim {
namespace {

std::string variables_key(size_t scope) { return "variable_names." + std::to_string(scope); }

std::vector<std::string> trigger_names(const Scenario& scenario) {
  std::vector<std::string> names;
  for (const TriggerSpec& trigger : scenario.logic.triggers)
    names.emplace_back(scenario.names.find(trigger.name));
  return names;
}

template <class Row>
std::vector<Row> saved_rows(const Record& record) {
  return get_rows<Row>(record, state_table()[section_of<Row>()]);
}

// Rows of zeros at the end are not stored.
template <class Row>
Row saved_row(const std::vector<Row>& rows, size_t index) {
  return index < rows.size() ? rows[index] : Row{};
}

// Where a team's rows were. Those of teams of one follow the others, however many there is room
// for.
std::optional<size_t> saved_team_index(const Record& record, const Scenario& scenario,
                                       size_t index) {
  const size_t before = record.value<uint32_t>("team_capacity");
  const auto now = static_cast<size_t>(scenario.capacity.teams);
  if (index >= now) return index - now + before;
  return index < before ? std::optional(index) : std::nullopt;
}

template <class Row>
void adapt_variables(const Record& record, const Scenario& scenario, const State& state,
                     fps_scope scope) {
  const std::vector<Row> saved = saved_rows<Row>(record);
  const std::vector<std::string> saved_names = record.names(variables_key(scope));
  const std::vector<std::string>& names = scenario.variable_names.at(scope);
  const std::span<Row> rows = state.rows<Row>();
  const size_t first_of_slots = scope == FPS_SCOPE_ACTOR ? 0 : scenario.capacity.teams;
  for (size_t i = 0; i < rows.size(); ++i) {
    const size_t owner = i / names.size();
    const size_t column =
        std::ranges::find(saved_names, names[i % names.size()]) - saved_names.begin();
    const std::optional<size_t> row =
        scope == FPS_SCOPE_TEAM ? saved_team_index(record, scenario, owner) : owner;
    const bool is_unused = scope != FPS_SCOPE_WORLD && owner >= first_of_slots &&
                           state.rows<Actor>()[owner - first_of_slots].id == 0;
    const double first = is_unused ? 0 : scenario.logic.variables.at(scope)[i % names.size()];
    rows[i] = row && column < saved_names.size()
                  ? saved_row(saved, *row * saved_names.size() + column)
                  : Row{first};
  }
}

void adapt_triggers(const Record& record, const Scenario& scenario, const State& state) {
  std::map<std::string, uint32_t> indices;
  for (const std::string& name : trigger_names(scenario)) indices.emplace(name, indices.size());
  const std::vector<std::string> saved_names = record.names("trigger_names");
  const auto index_now = [&](size_t saved) {
    const auto found =
        saved < saved_names.size() ? indices.find(saved_names[saved]) : indices.end();
    return found != indices.end() ? std::optional(found->second) : std::nullopt;
  };
  const std::span<TriggerState> states = state.rows<TriggerState>();
  std::ranges::fill(states, TriggerState{});
  const std::vector<TriggerState> saved = saved_rows<TriggerState>(record);
  for (size_t i = 0; i < saved.size(); ++i) {
    if (const auto index = index_now(i); index && scenario.logic.triggers[*index].once)
      states[*index] = saved[i];
  }
  const std::span<Timer> timers = state.rows<Timer>();
  for (Timer& timer : timers) {
    const std::optional<uint32_t> index =
        timer.due_at != 0 ? index_now(timer.trigger) : std::nullopt;
    timer.trigger = index.value_or(0);
    if (!index) timer.due_at = 0;
  }
  remove_rows(timers, [](const Timer& timer) { return timer.due_at == 0; });
}

void adapt_event_names(const Record& record, const Scenario& scenario, const State& state) {
  const std::vector<std::string> saved_names = record.names("event_names");
  const auto renumber = [&](EventFields& event) {
    for (uint32_t* number : {&event.state, &event.previous}) {
      if (*number - 1 < saved_names.size())
        *number = scenario.names.add_late(saved_names[*number - 1]);
    }
  };
  for (Timer& timer : state.rows<Timer>()) renumber(timer.event);
  for (PendingEvent& pending : state.rows<PendingEvent>()) renumber(pending.event);
}

}  // namespace

void put_logic_names(Record& record, const Scenario& scenario) {
  record.put_value("team_capacity", static_cast<uint32_t>(scenario.capacity.teams));
  for (size_t scope = 0; scope < scenario.variable_names.size(); ++scope)
    record.put_names(variables_key(scope), scenario.variable_names.at(scope));
  record.put_names("trigger_names", trigger_names(scenario));
  record.put_names("event_names", scenario.names.all());
}

void adapt_logic(const Record& record, const Scenario& scenario, const State& state) {
  // A state within a replay has no names of its own, so its rows keep their order.
  if (!record.has("team_capacity") &&
      (record.has("variable.value") || record.has("team_variable.value") ||
       record.has("actor_variable.value") || record.has("trigger.spent") ||
       record.has("timer.due_at") || record.has("round_score.won")))
    return;
  adapt_variables<WorldVariable>(record, scenario, state, FPS_SCOPE_WORLD);
  adapt_variables<TeamVariable>(record, scenario, state, FPS_SCOPE_TEAM);
  adapt_variables<ActorVariable>(record, scenario, state, FPS_SCOPE_ACTOR);
  const std::vector<RoundScore> saved = saved_rows<RoundScore>(record);
  const std::span<RoundScore> scores = state.rows<RoundScore>();
  for (size_t i = 0; i < scores.size(); ++i)
    scores[i] = saved_row(saved, saved_team_index(record, scenario, i).value_or(saved.size()));
  adapt_triggers(record, scenario, state);
  adapt_event_names(record, scenario, state);
}

}  // namespace fpssim
