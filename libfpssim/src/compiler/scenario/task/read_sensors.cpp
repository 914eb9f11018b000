
#include "compiler/scenario/task/read_sensors.hpp"

#include <algorithm>
#include <numeric>

#include "camera/camera.hpp"
#include "compiler/geometry/simd.hpp"
#include "compiler/scenario/document.hpp"
#include "compiler/scenario/level/level_looks.hpp"
#include "compiler/scenario/read_params.hpp"
#include "compiler/scenario/task/ray_pattern.hpp"
#include "compiler/scenario/task/sensor_room.hpp"
#include "compiler/support/error.hpp"
#include "runtime/sense/sensors.hpp"

namespace fpssim {
namespace {

constexpr uint64_t max_observation_size = 1U << 24U;

std::span<const std::string_view> fields_on_offer(const SensorType& type, const Scenario& scenario,
                                                  Storage& storage) {
  if (type.field_source == FieldSource::type) return type.fields;
  if (type.gives_bytes()) return camera_channel_names;
  std::vector<std::string_view> names;
  const auto add = [&](const char* prefix, const auto& words) {
    for (const auto& word : words) names.push_back(storage.keep(prefix + std::string(word)));
  };
  if (type.field_source == FieldSource::events) {
    for (const char* role : {"", "caused.", "ally.", "enemy."}) add(role, event_kind_names);
  } else {
    add("", scenario.variable_names[FPS_SCOPE_WORLD]);
    add("team.", scenario.variable_names[FPS_SCOPE_TEAM]);
    add("actor.", scenario.variable_names[FPS_SCOPE_ACTOR]);
  }
  return storage.keep(std::move(names));
}

// Indices of the fields on offer, or of classes.
std::vector<uint32_t> read_fields(const Node& object, const Defaults& defaults,
                                  const SensorSpec& sensor) {
  const SensorType& type = *sensor.type;
  if (type.casts_rays()) {
    const std::optional<Node> classes = object.given("classes");
    return classes ? classes->different_choices(std::span(class_names).first(ray_class_count))
                   : std::vector<uint32_t>{};
  }
  if (type.gives_bytes()) {
    const std::optional<Node> given = object.given("channels");
    if (!given) return {0};
    std::vector<uint32_t> channels = given->different_choices(sensor.field_names);
    if (channels.empty()) given->fail_expecting("a list of at least one channel");
    return channels;
  }
  if (sensor.field_names.empty()) object.fail(R"(the scenario has no "variables")");
  if (const auto given =
          type.field_source == FieldSource::events ? object.at("fields") : object.given("fields")) {
    std::vector<uint32_t> fields = given->different_choices(sensor.field_names);
    if (fields.empty()) given->fail_expecting("a list of at least one field");
    return fields;
  }
  if (const auto stored = defaults.stored(type.table, "fields"))
    return stored->different_choices(type.fields);
  std::vector<uint32_t> all(std::min(sensor.field_names.size(), type.usual_fields));
  std::iota(all.begin(), all.end(), 0);
  return all;
}

[[maybe_unused]] std::vector<const Skin*> load_skins(const Scenario& scenario) {
  std::vector<const Skin*> skins;
  for (const BakedLevel& level : scenario.baked_levels) {
    const BakedGeometry& geometry = *level.geometry;
    const BakedSkin* baked = geometry.looks ? &geometry.looks->load(geometry) : nullptr;
    skins.push_back(baked != nullptr && baked->skin ? &*baked->skin : nullptr);
  }
  return skins;
}

SensorSpec read_sensor(const Node& object, const Scenario& scenario, Storage& storage) {
  SensorSpec sensor = read_sensor_keys(object, scenario);
  const SensorType& type = *sensor.type;
  check_room_for_sensor(object, sensor, scenario);
  sensor.field_names = fields_on_offer(type, scenario, storage);
  std::vector<uint32_t> fields = read_fields(object, defaults_of(scenario), sensor);
  if (needs_sightings(sensor.params) && !object.given("fields")) {
    for (const std::string_view name : {"age", "in_view"})
      fields.push_back(std::ranges::find(type.fields, name) - type.fields.begin());
  }
  sensor.fields = storage.keep(std::move(fields));
  sensor.numbers_classes = type.casts_rays() && !object.given("classes");
  for (const uint32_t field : sensor.fields) sensor.field_bits |= field < 32 ? 1U << field : 0;
  if (type.needs_goal_routes) require_goal_routes(object, scenario);
#if FPSSIM_CAMERA
  if (type.picture != PictureKind::none) attach_camera(sensor, default_simd_target());
  if (type.picture == PictureKind::view) sensor.skins = storage.keep(load_skins(scenario));
#else
  if (type.gives_bytes())
    object.fail("this build of fpssim has no camera; build it with -DFPSSIM_CAMERA=ON");
#endif
  sensor.shape = type.shape(sensor, scenario);
  return sensor;
}

}  // namespace

void require_goal_routes(const Node& user, const Scenario& scenario) {
  for (const BakedLevel& level : scenario.baked_levels) {
    if (level.navmeshes.empty() || !has_goal(*level.objects))
      user.fail(R"(this needs a navmesh and a zone of the kind "goal" on every level)");
  }
}

void read_sensors(const Node& sensors, const Scenario& scenario, TaskSpec& task, Storage& storage) {
  std::vector<SensorSpec> specs;
  for (const std::string& name : sensors.keys()) {
    const Node object = sensors.at(name);
    if (object.is_null()) continue;
    with_error_context(sensors.path(), Fault::scenario, [&] { check_name(name); });
    SensorSpec& sensor = specs.emplace_back(read_sensor(object, scenario, storage));
    sensor.name = storage.keep(name);
    task.senses_events |= sensor.type->field_source == FieldSource::events;
    uint64_t size =
        std::accumulate(sensor.shape.begin(), sensor.shape.end(), uint64_t{1}, std::multiplies());
    if (sensor.type->gives_bytes()) size = (size + sizeof(float) - 1) / sizeof(float);
    if (task.observation_size + size > max_observation_size)
      object.fail("an observation is past the limit of " + std::to_string(max_observation_size) +
                  " numbers");
    sensor.offset = std::exchange(task.observation_size, task.observation_size + size);
    if (sensor.type->casts_rays())
      sensor.pattern = make_ray_pattern(sensor.type->rays, sensor.params, storage);
  }
  if (specs.empty()) sensors.fail_expecting("at least one sensor");
  task.sensors = storage.keep(std::move(specs));
}

}  // namespace fpssim
