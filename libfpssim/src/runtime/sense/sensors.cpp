#include "runtime/sense/sensors.hpp"

#include <algorithm>

namespace fpssim {

extern const SensorType self_sensor, rays_sensor, image_sensor, actors_sensor, projectiles_sensor,
    pickups_sensor, route_sensor, global_sensor, zones_sensor, flags_sensor, variables_sensor,
    events_sensor, camera_sensor;

std::span<const SensorType* const> sensor_types() {
  // A scenario's hash holds the index, so a new kind goes at the end.
  static constexpr std::array types{
      &self_sensor,      &rays_sensor,   &image_sensor,  &actors_sensor, &projectiles_sensor,
      &pickups_sensor,   &route_sensor,  &global_sensor, &zones_sensor,  &flags_sensor,
      &variables_sensor, &events_sensor, &camera_sensor};
  return types;
}

void observe(const SimView& sim, uint32_t slot, const TaskSpec& task, float* out) {
  if (slot == no_slot) {
    std::fill_n(out, task.observation_size, 0.0F);
    return;
  }
  for (const SensorSpec& sensor : task.sensors)
    sensor.type->sense(sim, slot, sensor, out + sensor.offset);
}

}  // namespace fpssim
