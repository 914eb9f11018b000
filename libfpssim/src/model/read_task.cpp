#include "model/read_task.hpp"

#include <nlohmann/json.hpp>

#include "model/document.hpp"
#include "io/error.hpp"
#include "model/capacities.hpp"
#include "model/read_actions.hpp"
#include "model/read_params.hpp"
#include "model/read_sensors.hpp"
#include "model/read_variety.hpp"

namespace fpssim {
namespace {

constexpr std::string_view default_task_text = R"({
  "actions": "continuous",
  "sensors": {"self": {"kind": "self"}, "rays": {"kind": "rays"}},
  "rewards": {"kill": 1, "goal": 1, "death": -1}})";

Json complete_task(const Model& model, std::string_view changes) {
  Json task = Json::object();
  const auto take = [&](const Node& keys) {
    check_keys(keys, task_table);
    task.update(keys.json());
  };
  if (const auto own = Node(*model.source.document).given("task")) take(*own);
  if (!changes.empty()) take(Node(parse_json(changes), "task"));
  const Json fallbacks = default_task();
  for (const auto& [key, fallback] : fallbacks.items()) {
    const std::optional<Node> stored = defaults_of(model).stored(task_table, key);
    if (task[key].is_null()) task[key] = stored ? stored->json() : fallback;
  }
  return task;
}

void read_rewards(const Node& rewards, const Model& model, TaskSpec& task) {
  task.weights = defaults_of(model).read<RewardTerms>(reward_table, rewards);
  for (const Param& term : reward_table.params) {
    if (rewards.find(term.name)) task.terms.push_back(&term);
  }
  if (task.weights.progress != 0) require_goal_routes(rewards.at("progress"), model);
}

}  // namespace

Json default_task() { return parse_json(default_task_text); }

TaskSpec read_task(const Model& model, std::string_view changes) {
  const Json json = complete_task(model, changes);
  const Node object(json, "task");
  TaskSpec task{defaults_of(model).read<TaskParams>(task_table, object)};
  task.actions = read_actions(object.at("actions"), model);
  read_sensors(object.at("sensors"), model, task);
  read_rewards(object.at("rewards"), model, task);
  task.variety = read_variety(object, model);
  if (const auto ranges = object.given("randomize"))
    concerning(ranges->path(), Fault::scenario, [&] { check_room_for(task.variety, model); });
  return task;
}

}  // namespace fpssim
