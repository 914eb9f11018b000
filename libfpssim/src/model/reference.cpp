#include "model/reference.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

#include "io/text.hpp"
#include "model/bake_navmeshes.hpp"
#include "model/capacities.hpp"
#include "model/compile.hpp"
#include "model/read_actions.hpp"
#include "model/read_actors.hpp"
#include "model/read_expect.hpp"
#include "model/read_generate.hpp"
#include "model/read_grid.hpp"
#include "model/read_level_parts.hpp"
#include "model/read_machine.hpp"
#include "model/read_nodes.hpp"
#include "model/read_script.hpp"
#include "model/read_shapes.hpp"
#include "model/read_task.hpp"

namespace fpssim {
namespace {

constexpr std::array tables{
    &scenario_table,  &level_table,  &box_table,       &ramp_table,        &stairs_table,
    &mesh_table,      &nodes_table,  &grid_table,      &generate_table,    &spawn_table,
    &navmesh_table,   &actor_table,  &archetype_table, &body_table,        &movement_table,
    &health_table,    &weapon_table, &brain_table,     &brain_state_table, &transition_table,
    &animation_table, &prop_table,   &platform_table,  &zone_table,        &pickup_table,
    &spawner_table,   &rules_table,  &capacity_table,  &script_table,      &expect_table,
    &test_table,      &task_table,   &action_table,    &reward_table};

std::vector<const ParamGroup*> all_tables() {
  std::vector<const ParamGroup*> all(tables.begin(), tables.end());
  for (size_t kind = 0; kind < sensor_kind_names.size(); ++kind)
    all.push_back(&sensor_table(static_cast<SensorKind>(kind)));
  return all;
}

const char* type_name(ParamType type) {
  switch (type) {
    case ParamType::real:
    case ParamType::precise: return "number";
    case ParamType::whole: return "integer";
    case ParamType::flag: return "boolean";
    case ParamType::choice: return "choice";
    case ParamType::layers: return "layers";
    case ParamType::duration: return "duration";
    case ParamType::vector:
    case ParamType::point: return "vector";
    case ParamType::offsets: return "vectors";
    default: return "other";
  }
}

// As the table wrote it: 0.4, not 0.4000000059604645.
double as_written(float value) {
  std::array<char, 32> text{};
  char* const end = std::to_chars(text.data(), text.data() + text.size(), value).ptr;
  return number_from_text({text.data(), end}).value_or(value);
}

Json default_of(const Param& param) {
  if (!param.fallback) return nullptr;
  const Vec3 v = param.vector_fallback;
  Json vector{as_written(v.x), as_written(v.y), as_written(v.z)};
  switch (param.type) {
    case ParamType::flag: return *param.fallback != 0;
    case ParamType::choice: return param.choices[static_cast<size_t>(*param.fallback)];
    case ParamType::whole:
    case ParamType::layers: return static_cast<int64_t>(*param.fallback);
    case ParamType::vector: return vector;
    case ParamType::offsets: return Json::array({vector});
    default: return *param.fallback;
  }
}

// The sensors share their rows, so a sensor's `kind` follows from the name of its table.
std::string shape_of(const ParamGroup& table, const Param& param) {
  constexpr std::string_view sensors = "task.sensors.";
  if (!param.shape.empty() || !table.name.starts_with(sensors)) return std::string(param.shape);
  if (param.name != "kind") return "list[text]";
  return "'" + std::string(table.name.substr(sensors.size())) + "'";
}

Json describe(const ParamGroup& table, const Param& param, const Json& stored_defaults) {
  Json row{{"group", table.name},          {"name", param.name}, {"type", type_name(param.type)},
           {"default", default_of(param)}, {"unit", param.unit}, {"help", param.help}};
  if (param.type == ParamType::custom) {
    row["shape"] = shape_of(table, param);
    if (stored_defaults.contains(param.name)) row["stored_default"] = stored_defaults[param.name];
    return row;
  }
  row["nullable"] = param.nullable();
  row["required"] = param.required;
  if (param.type == ParamType::choice) {
    row["choices"] = std::vector<std::string>(param.choices.begin(), param.choices.end());
  } else if (param.type != ParamType::flag) {
    row["min"] = param.min;
    row["max"] = param.max;
  }
  return row;
}

}  // namespace

std::string describe_parameters() {
  Json rows = Json::array();
  Json stored = describe_defaults();
  for (const ParamGroup* table : all_tables()) {
    for (const Param& param : table->params)
      rows.push_back(describe(*table, param, stored[table->name]));
  }
  return rows.dump();
}

Json describe_defaults() {
  Json values{{task_table.name, default_task()}};
  for (const ParamGroup* table : all_tables()) {
    for (const Param& param : table->params) {
      if (param.type != ParamType::custom && !param.required)
        values[std::string(table->name)][std::string(param.name)] = default_of(param);
    }
  }
  values[std::string(capacity_table.name)]["spare_actors"] = spare_actors({});
  for (const Control control : default_controls) {
    values[std::string(action_table.name)]["controls"].push_back(
        control_names.at(static_cast<size_t>(control)));
  }
  for (size_t i = 0; i < sensor_kind_names.size(); ++i) {
    const auto kind = static_cast<SensorKind>(i);
    for (const std::string_view field : field_names(kind))
      values[std::string(sensor_table(kind).name)]["fields"].push_back(field);
  }
  return values;
}

}  // namespace fpssim
