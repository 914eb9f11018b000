// What sensors need the state to remember.
#pragma once

#include "compiler/scenario/document.hpp"
#include "compiler/scenario/scenario.hpp"

namespace fpssim {

// As in Capacity.
struct SensorRoom {
  int32_t sounds = 0;
  int32_t maps = 0;
  std::optional<Looking> looking;
};

// For the scenario's own task and its policies', before its state is planned.
SensorRoom room_for_sensors(const Scenario& scenario);
// For a sensor of any task, afterwards. `object` is its JSON.
void check_room_for_sensor(const Node& object, const SensorSpec& sensor, const Model& model);

// A sensor's kind and keys.
SensorSpec read_sensor_keys(const Node& object, const Scenario& scenario);

}  // namespace fpssim
