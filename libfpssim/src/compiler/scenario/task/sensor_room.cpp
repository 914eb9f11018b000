#include "compiler/scenario/task/sensor_room.hpp"

#include "compiler/scenario/read_params.hpp"
#include "runtime/sense/sensors.hpp"

namespace fpssim {
namespace {

SensorRoom room_for_sensor(const SensorSpec& sensor) {
  return {sensor.type->needs_sounds ? sensor.params.count : 0, sensor.params.seen_only ? 1 : 0,
          needs_sightings(sensor.params) ? std::optional(looking_of(sensor.params)) : std::nullopt};
}

void add_room(const Node& task, const Scenario& scenario, SensorRoom& room) {
  const std::optional<Node> sensors = task.given("sensors");
  if (!sensors) return;
  for (const std::string& name : sensors->keys()) {
    const Node object = sensors->at(name);
    if (object.is_null()) continue;
    const SensorRoom own = room_for_sensor(read_sensor_keys(object, scenario));
    room = {std::max(room.sounds, own.sounds), std::max(room.maps, own.maps),
            room.looking ? room.looking : own.looking};
  }
}

}  // namespace

SensorSpec read_sensor_keys(const Node& object, const Scenario& scenario) {
  std::vector<std::string_view> kinds;
  for (const SensorType* type : sensor_types()) kinds.push_back(type->name());
  SensorSpec sensor{.kind = static_cast<uint32_t>(object.at("kind").choice(kinds))};
  sensor.type = sensor_types()[sensor.kind];
  sensor.params = defaults_of(scenario).read<SensorParams>(sensor.type->table, object);
  return sensor;
}

SensorRoom room_for_sensors(const Scenario& scenario) {
  SensorRoom room;
  if (const auto task = Node(*scenario.source.document).given("task"))
    add_room(*task, scenario, room);
  for (const UnreadPolicyTask& task : scenario.unread_policy_tasks)
    add_room(task.source, scenario, room);
  return room;
}

void check_room_for_sensor(const Node& object, const SensorSpec& sensor, const Model& model) {
  const auto check = [&](const std::string& key, int32_t needed, int32_t given) {
    if (needed <= given) return;
    object.fail(
        "the state has no room for what this remembers; put the sensor in the scenario's own task, "
        "or set capacity." +
        key + " to " + std::to_string(needed));
  };
  const SensorRoom room = room_for_sensor(sensor);
  check("sounds", room.sounds, model.capacity.sounds);
  check("maps", room.maps, model.capacity.maps);
  if (!room.looking) return;
  if (!sensor.params.visible_only) object.fail("`shared` and `remember` need `visible_only`");
  if (!model.looking)
    object.fail("with `shared` or `remember`, put the sensor in the scenario's own task");
  if (room.looking != model.looking)
    object.fail("all sensors with `shared` or `remember` need the same `range`, `fov` and `mask`");
}

}  // namespace fpssim
