#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// How a sensor's rays spread: at even angles, or through the pixels of a pinhole camera.
enum class RayLayout { none, fan, image };

enum class FieldSource { type, variables, events, channels };

// What the camera module draws for it.
enum class PictureKind { none, view, image, map };

// All that there is to know about one kind of sensor.
struct SensorType {
  ParamGroup table;                          // called task.sensors.NAME
  std::span<const std::string_view> fields;  // that it can give; rays give classes instead
  SensorShape (*shape)(const SensorSpec& sensor, const Model& model);
  // Writes every number of that shape.
  void (*sense)(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out);
  RayLayout rays = RayLayout::none;
  bool needs_goal_routes = false;  // a navmesh and a goal zone on every level
  FieldSource field_source = FieldSource::type;
  PictureKind picture = PictureKind::none;
  bool needs_sounds = false;                  // in the state, `count` for each actor
  size_t usual_fields = std::dynamic_extent;  // those after so many are given only on request

  std::span<const std::string_view> default_fields() const {
    return fields.first(std::min(usual_fields, fields.size()));
  }
  std::string_view name() const { return table.name.substr(table.name.rfind('.') + 1); }
  // Its numbers are bytes, four to each float of an observation.
  bool gives_bytes() const { return field_source == FieldSource::channels; }
  bool casts_rays() const { return rays != RayLayout::none; }
};

}  // namespace fpssim
