// What the sensors that give named fields share.
#pragma once

#include "math/functions.hpp"
#include "sim/sim.hpp"

namespace fpssim {

// In the order of the kind's field_names.
using Fields = std::array<float, max_sensor_fields>;

constexpr float as_number(bool flag) { return flag ? 1 : 0; }

// Along an actor's forward, right and up.
constexpr Vec3 in_frame(Vec3 v, SinCos yaw) {
  return {v.x * yaw.cos + v.y * yaw.sin, v.x * yaw.sin - v.y * yaw.cos, v.z};
}

inline bool wants(const SensorSpec& sensor, size_t field) {
  return (sensor.field_bits >> field & 1U) != 0;
}

// Writes those that the sensor wants, each within [-1, 1], and returns the end.
inline float* write_fields(const SensorSpec& sensor, const Fields& fields, float* out) {
  for (const uint32_t field : sensor.fields) *out++ = clamp(fields[field], -1, 1);
  return out;
}

inline float health_share(const Sim& sim, uint32_t slot) {
  return sim.actor(slot).health / sim.params(slot).health.max;
}

}  // namespace fpssim
