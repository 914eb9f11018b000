// What a task holds.
#include "arguments.hpp"
#include "arrays.hpp"
#include "gil.hpp"
#include "module.hpp"
#include "names.hpp"

namespace bindings {
namespace {

Task create_task(const Scenario& scenario, py::handle changes) {
  return call_for_handle_without_gil<Task>(
      fps_task_create, scenario.get(), changes.is_none() ? nullptr : to_text(changes, "changes"));
}

fps_task_info task_info(const Task& self) {
  return call_for<fps_task_info>(fps_task_get_info, self.get());
}

py::list sensors(const Task& self) {
  py::list all;
  for (uint32_t i = 0; i < task_info(self).sensors; ++i) {
    const auto info = call_for<fps_sensor_info>(fps_task_sensor, self.get(), i);
    py::list shape;
    for (const uint32_t length : info.shape) {
      if (length != 0) shape.append(length);
    }
    const py::tuple fields =
        list_names([&](uint32_t field) { return fps_task_field_name(self.get(), i, field); });
    all.append(py::make_tuple(decode(info.name), decode(info.kind), py::tuple(shape), fields));
  }
  return all;
}

py::tuple action_choices(const Task& self) {
  py::list counts;
  for (uint32_t i = 0; i < task_info(self).action_size; ++i)
    counts.append(fps_task_action_choices(self.get(), i));
  return {counts};
}

py::array_t<uint64_t> batch_seeds(uint64_t seed, uint32_t worlds) {
  py::array_t<uint64_t> seeds(worlds);
  for (uint32_t i = 0; i < worlds; ++i) seeds.mutable_at(i) = fps_batch_seed(seed, i);
  return seeds;
}

}  // namespace

void bind_task(py::module_& module) {
  module.def("batch_seeds", batch_seeds);
  py::class_<Task>(module, "TaskHandle")
      .def_static("create", create_task)
      .def("info",
           [](const Task& self, std::string_view name) { return field_of(task_info(self), name); })
      .def("sensors", sensors)
      .def("action_choices", action_choices)
      .def("action_names", names_in<Task, fps_task_action_name>)
      .def("term_names", names_in<Task, fps_task_term_name>);
}

}  // namespace bindings
