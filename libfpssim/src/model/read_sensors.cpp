#include "model/read_sensors.hpp"

#include <algorithm>
#include <numeric>

#include "io/error.hpp"
#include "model/document.hpp"
#include "model/ray_pattern.hpp"
#include "model/read_params.hpp"

namespace fpssim {
namespace {

constexpr uint64_t max_observation_size = 1U << 24U;

std::vector<uint32_t> shape_of(const SensorSpec& sensor, const Model& model) {
  const auto u32 = [](auto value) { return static_cast<uint32_t>(value); };
  const uint32_t fields = u32(sensor.fields.size());
  switch (sensor.kind) {
    case SensorKind::self:
    case SensorKind::route: return {fields};
    case SensorKind::rays:
    case SensorKind::image:
      return {sensor.numbers_classes ? 2 : 1 + fields, u32(sensor.params.rows),
              u32(sensor.params.columns)};
    case SensorKind::global: return {u32(model.capacity.actors), fields};
    default: return {u32(sensor.params.count), fields};
  }
}

void read_fields(const Node& object, const Defaults& defaults, SensorSpec& sensor) {
  const std::span<const std::string_view> names = field_names(sensor.kind);
  if (names.empty()) {
    const std::optional<Node> classes = object.given("classes");
    sensor.numbers_classes = !classes;
    if (classes) sensor.fields = classes->different_choices(class_names);
  } else if (const auto fields = object.given("fields")) {
    sensor.fields = fields->different_choices(names);
    if (sensor.fields.empty()) fields->fail_expecting("a list of at least one field");
  } else if (const auto stored = defaults.stored(sensor_table(sensor.kind), "fields")) {
    sensor.fields = stored->different_choices(names);
  } else {
    sensor.fields.resize(names.size());
    std::iota(sensor.fields.begin(), sensor.fields.end(), 0);
  }
}

}  // namespace

void require_goal_routes(const Node& user, const Model& model) {
  for (const Level& level : model.levels) {
    if (level.navmeshes.empty() || !has_goal(*level.objects))
      user.fail(R"(this needs a navmesh and a zone of the kind "goal" on every level)");
  }
}

void read_sensors(const Node& sensors, const Model& model, TaskSpec& task) {
  for (const std::string& name : sensors.keys()) {
    const Node object = sensors.at(name);
    if (object.is_null()) continue;
    concerning(sensors.path(), Fault::scenario, [&] { check_name(name); });
    SensorSpec sensor{name, static_cast<SensorKind>(object.at("kind").choice(sensor_kind_names))};
    sensor.params = defaults_of(model).read<SensorParams>(sensor_table(sensor.kind), object);
    read_fields(object, defaults_of(model), sensor);
    for (const uint32_t field : sensor.fields) sensor.field_bits |= 1U << field;
    if (sensor.kind == SensorKind::route) require_goal_routes(object, model);
    sensor.shape = shape_of(sensor, model);
    const uint64_t size =
        std::accumulate(sensor.shape.begin(), sensor.shape.end(), uint64_t{1}, std::multiplies());
    if (task.observation_size + size > max_observation_size)
      object.fail("an observation is past the limit of " + std::to_string(max_observation_size) +
                  " numbers");
    sensor.offset = std::exchange(task.observation_size, task.observation_size + size);
    if (field_names(sensor.kind).empty())
      sensor.pattern = make_ray_pattern(sensor.kind, sensor.params);
    task.sensors.push_back(std::move(sensor));
  }
  if (task.sensors.empty()) sensors.fail_expecting("at least one sensor");
}

}  // namespace fpssim
