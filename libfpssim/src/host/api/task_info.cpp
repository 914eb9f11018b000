// Making a task, and asking what it holds.
#include "compiler/scenario/task/read_task.hpp"
#include "host/api/handles.hpp"
#include "runtime/task/actions.hpp"

using namespace fpssim;

namespace {

// The tables' names are whole string literals, so each ends in a zero byte.
const char* name_at(std::span<const std::string_view> names, size_t index) {
  return index < names.size() ? names[index].data() : nullptr;
}

const char* pixel_byte_name(const SensorSpec& sensor, size_t byte) {
  constexpr std::array<std::string_view, 3> colors{"red", "green", "blue"};
  for (const uint32_t channel : sensor.fields) {
    const uint32_t bytes = camera_channel_bytes(channel);
    if (byte < bytes)
      return bytes > 1 ? name_at(colors, byte) : name_at(sensor.field_names, channel);
    byte -= bytes;
  }
  return nullptr;
}

const char* channel_name(const SensorSpec& sensor, size_t channel) {
  if (channel >= sensor.shape.sizes[0]) return nullptr;
  if (channel == 0) return sensor.type->rays == RayLayout::image ? "depth" : "distance";
  return sensor.numbers_classes ? "class" : name_at(class_names, sensor.fields[channel - 1]);
}

}  // namespace

fps_status fps_task_create(const fps_scenario* scenario, const char* changes, fps_task** out,
                           fps_error* error) {
  return guarded(error, [&] {
    hand_out(out, [&] {
      const ScenarioPtr& model = scenario_of(scenario);
      if (changes == nullptr) return fps_task{model, model->task};
      fps_task task{model};
      task.spec = with_error_context("", Fault::scenario,
                                     [&] { return read_task(*model, changes, task.storage); });
      return task;
    });
  });
}

void fps_task_destroy(fps_task* task) { delete task; }

fps_status fps_task_get_info(const fps_task* task, fps_task_info* out, size_t size,
                             fps_error* error) {
  return guarded(error, [&] {
    const TaskSpec& spec = required(task, "task").spec;
    const auto u32 = [](auto value) { return static_cast<uint32_t>(value); };
    Output(out, size).set(
        0, {u32(spec.params.ticks_per_step), spec.observation_size, u32(spec.sensors.size()),
            u32(spec.actions.params.kind), u32(spec.actions.size()), u32(spec.terms.size()),
            u32(std::max(spec.params.max_steps, 0))});
  });
}

fps_status fps_task_sensor(const fps_task* task, uint32_t sensor, fps_sensor_info* out, size_t size,
                           fps_error* error) {
  return guarded(error, [&] {
    const std::span<const SensorSpec> sensors = required(task, "task").spec.sensors;
    if (sensor >= sensors.size())
      throw Error("the task has only " + std::to_string(sensors.size()) + " sensors");
    const SensorSpec& spec = sensors[sensor];
    fps_sensor_info info{spec.name.data(), spec.type->name().data(), spec.offset};
    info.is_bytes = spec.type->is_camera() ? 1 : 0;
    std::copy(spec.shape.begin(), spec.shape.end(), info.shape);
    Output(out, size).set(0, info);
  });
}

const char* fps_task_field_name(const fps_task* task, uint32_t sensor, size_t field) {
  if (task == nullptr || sensor >= task->spec.sensors.size()) return nullptr;
  const SensorSpec& spec = task->spec.sensors[sensor];
  if (spec.type->is_camera()) return pixel_byte_name(spec, field);
  if (spec.type->casts_rays()) return channel_name(spec, field);
  return field < spec.fields.size() ? name_at(spec.field_names, spec.fields[field]) : nullptr;
}

const char* fps_task_action_name(const fps_task* task, size_t index) {
  if (task == nullptr) return nullptr;
  const ActionSpec& spec = task->spec.actions;
  if (index < spec.choices.size()) return spec.choices[index].name.data();
  return index < spec.controls.size()
             ? name_at(control_names, static_cast<size_t>(spec.controls[index]))
             : nullptr;
}

const char* fps_task_term_name(const fps_task* task, size_t term) {
  return task != nullptr && term < task->spec.terms.size() ? task->spec.terms[term]->name.data()
                                                           : nullptr;
}

const char* fps_class_name(size_t number) { return name_at(class_names, number); }

uint32_t fps_task_action_choices(const fps_task* task, size_t index) {
  return task != nullptr && index < task->spec.actions.size()
             ? choice_count(task->spec.actions, index)
             : 0;
}
