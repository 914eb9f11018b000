#include "compiler/scenario/task/read_task.hpp"

#include <nlohmann/json.hpp>

#include "compiler/scenario/capacities.hpp"
#include "compiler/scenario/document.hpp"
#include "compiler/scenario/read_params.hpp"
#include "compiler/scenario/task/read_actions.hpp"
#include "compiler/scenario/task/read_randomization.hpp"
#include "compiler/scenario/task/read_sensors.hpp"
#include "compiler/support/error.hpp"

namespace fpssim {
namespace {

constexpr std::string_view default_task_text = R"({
  "actions": "continuous",
  "sensors": {"self": {"kind": "self"}, "rays": {"kind": "rays"}},
  "rewards": {"kill": 1, "goal": 1, "death": -1}})";

Json complete_task(const Scenario& scenario, std::string_view changes) {
  Json task = Json::object();
  const auto take = [&](const Node& keys) {
    check_keys(keys, task_table);
    task.update(keys.json());
  };
  if (const auto own = Node(*scenario.source.document).given("task")) take(*own);
  if (!changes.empty()) take(Node(parse_json(changes), "task"));
  const Json fallbacks = default_task();
  for (const auto& [key, fallback] : fallbacks.items()) {
    const std::optional<Node> stored = defaults_of(scenario).stored(task_table, key);
    if (task[key].is_null()) task[key] = stored ? stored->json() : fallback;
  }
  return task;
}

// The built-in terms, and then those that the scenario's triggers pay.
std::span<const Param> all_terms(const Scenario& scenario, Storage& storage) {
  std::vector<Param> terms = to_vector(reward_table.params);
  size_t offset = offsetof(RewardTerms, own);
  for (const uint32_t number : scenario.logic.reward_terms) {
    Param& term = terms.emplace_back(reward_table.params[0]);
    term.name = scenario.names.find(number);
    term.offset = std::exchange(offset, offset + sizeof(double));
  }
  return storage.keep(std::move(terms));
}

void read_rewards(const Node& rewards, const Scenario& scenario, TaskSpec& task, Storage& storage) {
  const ParamGroup table{reward_table.name, all_terms(scenario, storage)};
  task.weights = defaults_of(scenario).read<RewardTerms>(reward_table);
  read_params(rewards, table, &task.weights, scenario.tick_rate);
  std::vector<const Param*> terms;
  for (const Param& term : table.params) {
    if (rewards.find(term.name)) terms.push_back(&term);
  }
  task.terms = storage.keep(std::move(terms));
  if (task.weights.progress != 0) require_goal_routes(rewards.at("progress"), scenario);
}

}  // namespace

Json default_task() { return parse_json(default_task_text); }

TaskSpec read_task(const Scenario& scenario, std::string_view changes, Storage& storage) {
  const Json json = complete_task(scenario, changes);
  const Node object(json, "task");
  TaskSpec task{defaults_of(scenario).read<TaskParams>(task_table, object)};
  task.actions = read_actions(object.at("actions"), scenario, storage);
  read_sensors(object.at("sensors"), scenario, task, storage);
  read_rewards(object.at("rewards"), scenario, task, storage);
  task.randomization = read_randomization(object, scenario, storage);
  if (const auto ranges = object.given("randomize"))
    with_error_context(ranges->path(), Fault::scenario,
                       [&] { check_room_for(task.randomization, scenario); });
  return task;
}

}  // namespace fpssim
