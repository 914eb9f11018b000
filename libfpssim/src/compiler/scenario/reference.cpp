

#include "compiler/scenario/reference.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

#include "compiler/scenario/actors/read_actors.hpp"
#include "compiler/scenario/actors/read_machine.hpp"
#include "compiler/scenario/actors/read_script.hpp"
#include "compiler/scenario/capacities.hpp"
#include "compiler/scenario/compile.hpp"
#include "compiler/scenario/level/bake_navmeshes.hpp"
#include "compiler/scenario/level/read_generate.hpp"
#include "compiler/scenario/level/read_grid.hpp"
#include "compiler/scenario/level/read_level_parts.hpp"
#include "compiler/scenario/level/read_nodes.hpp"
#include "compiler/scenario/level/read_shapes.hpp"
#include "compiler/scenario/logic/read_logic.hpp"
#include "compiler/scenario/read_expect.hpp"
#include "compiler/scenario/task/read_actions.hpp"
#include "compiler/scenario/task/read_task.hpp"
#include "compiler/support/text.hpp"
#include "runtime/sense/sensors.hpp"

namespace fpssim {
namespace {

// The kinds of object come between these two lists, and the sensors after them.
constexpr std::array earlier_tables{
    &scenario_table,  &level_table,  &box_table,       &ramp_table,        &stairs_table,
    &mesh_table,      &nodes_table,  &grid_table,      &generate_table,    &spawn_table,
    &navmesh_table,   &actor_table,  &archetype_table, &body_table,        &movement_table,
    &health_table,    &weapon_table, &brain_table,     &brain_state_table, &transition_table,
    &animation_table,
};
constexpr std::array later_tables{&variables_table, &trigger_table, &rules_table, &capacity_table,
                                  &script_table,    &expect_table,  &test_table,  &task_table,
                                  &action_table,    &reward_table};

std::vector<const ParamGroup*> all_tables() {
  std::vector<const ParamGroup*> all(earlier_tables.begin(), earlier_tables.end());
  for_each_object_kind([&](auto list) { all.push_back(&SpecIn<decltype(list)>::kind.table); });
  all.insert(std::ranges::find(all, &zone_table) + 1, &exit_table);
  all.insert(all.end(), later_tables.begin(), later_tables.end());
  for (const SensorType* type : sensor_types()) all.push_back(&type->table);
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
  if (param.type == ParamType::vector && !param.choices.empty())
    row["parts"] = std::vector<std::string>(param.choices.begin(), param.choices.end());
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
  for (const SensorType* type : sensor_types()) {
    for (const std::string_view field : type->default_fields())
      values[std::string(type->table.name)]["fields"].push_back(field);
  }
  return values;
}

}  // namespace fpssim
