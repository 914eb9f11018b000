#include "compiler/scenario/task/policy_tasks.hpp"

#include <nlohmann/json.hpp>

#include "compiler/scenario/task/read_task.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/policy/decision.hpp"
#include "runtime/sense/sensor_type.hpp"

namespace fpssim {
namespace {

void check_fits_task(const Policy& policy) {
  const auto [observation_size, output_size] =
      std::pair(policy.network.observation_size, policy.network.output_size);
  const TaskSpec& task = policy.task;
  for (const SensorSpec& sensor : task.sensors) {
    if (sensor.type->gives_bytes() || sensor.type->field_source == FieldSource::events)
      throw Error("a policy cannot have a sensor of the kind " + in_quotes(sensor.type->name()));
  }
  if (observation_size != task.observation_size) {
    throw Error("the network takes " + std::to_string(observation_size) +
                " numbers, and here its sensors give " + std::to_string(task.observation_size));
  }
  const uint32_t scores = score_count(task.actions);
  if (output_size != task.actions.size() && output_size != scores) {
    throw Error("the network gives " + std::to_string(output_size) +
                " numbers, and here an action has " + std::to_string(task.actions.size()) +
                (scores == 0 ? "" : ", or " + std::to_string(scores) + " scores"));
  }
}

}  // namespace

void read_policy_tasks(Scenario& scenario) {
  for (const UnreadPolicyTask& unread : scenario.unread_policy_tasks) {
    with_error_context(unread.source.path(), Fault::scenario, [&] {
      unread.policy->task = read_task(scenario, unread.source.json().dump(), scenario.storage);
      check_fits_task(*unread.policy);
    });
  }
}

}  // namespace fpssim
