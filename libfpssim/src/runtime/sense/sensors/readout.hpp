// What the sensors that give named fields share.
#pragma once

#include "runtime/math/functions.hpp"
#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// One line of a sensor's list of fields. `it` is what the sensor has worked out for one row.
#define FPSSIM_READING(name, value)                                                 \
  ::fpssim::Reading {                                                               \
    name, [](const auto& it [[maybe_unused]]) { return static_cast<float>(value); } \
  }

template <class Get>
struct Reading {
  std::string_view name;
  Get get;
};
template <class Get>
Reading(const char*, Get) -> Reading<Get>;

// Of a tuple of readings.
template <const auto& Readings>
inline constexpr auto reading_names =
    std::apply([](const auto&... each) { return std::array{each.name...}; }, Readings);

template <const auto& Readings>
consteval size_t fields_before(std::string_view name) {
  return std::ranges::find(reading_names<Readings>, name) - reading_names<Readings>.begin();
}

// Along an actor's forward, right and up.
constexpr Vec3 in_frame(Vec3 v, SinCos yaw) {
  return {v.x * yaw.cos + v.y * yaw.sin, v.x * yaw.sin - v.y * yaw.cos, v.z};
}

inline bool wants(const SensorSpec& sensor, size_t field) {
  return (sensor.field_bits >> field & 1U) != 0;
}

// Writes the readings that the sensor wants, each within [-1, 1], and returns the end.
template <class Readings, class Subject>
float* write_fields(const SensorSpec& sensor, const Readings& readings, const Subject& subject,
                    float* out) {
  static_assert(std::tuple_size_v<Readings> < 8 * sizeof sensor.field_bits);
  std::array<float, std::tuple_size_v<Readings>> values;
  size_t index = 0;
  const auto read = [&](const auto& reading) {
    if (wants(sensor, index)) values[index] = reading.get(subject);
    return sensor.field_bits >> ++index != 0;
  };
  std::apply([&](const auto&... each) { (void)(read(each) && ...); }, readings);
  for (const uint32_t field : sensor.fields) *out++ = clamp(values[field], -1, 1);
  return out;
}

inline uint32_t field_count(const SensorSpec& sensor) {
  return static_cast<uint32_t>(sensor.fields.size());
}
inline SensorShape one_row(const SensorSpec& sensor, const Model& /*model*/) {
  return {{field_count(sensor)}, 1};
}

inline float health_share(const SimView& sim, uint32_t slot) {
  return sim.actor(slot).health / sim.params(slot).health.max;
}

inline float armor_share(const SimView& sim, uint32_t slot) {
  return sim.actor(slot).armor / max(most_armor(sim.params(slot).health), 1e-9F);
}

}  // namespace fpssim
