// What a task holds.
#include "arguments.hpp"
#include "arrays.hpp"
#include "gil.hpp"
#include "module.hpp"
#include "names.hpp"

namespace bindings {
namespace {

Task create_task(const Scenario& scenario, py::handle changes) {
  fps_task* made = nullptr;
  call_without_gil(fps_task_create, scenario.get(),
                   changes.is_none() ? nullptr : to_text(changes, "changes"), &made);
  return Task(made);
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
    all.append(py::make_tuple(decode(info.name), decode(info.kind), py::tuple(shape), fields,
                              info.offset));
  }
  return all;
}

py::tuple action_choices(const Task& self) {
  py::list counts;
  for (uint32_t i = 0; i < task_info(self).action_size; ++i)
    counts.append(fps_task_action_choices(self.get(), i));
  return {counts};
}

template <auto Function>
py::tuple task_names(const Task& self) {
  return list_names([&](uint32_t index) { return Function(self.get(), index); });
}

py::array_t<uint64_t> batch_seeds(uint64_t seed, uint32_t worlds) {
  py::array_t<uint64_t> seeds(worlds);
  for (uint32_t i = 0; i < worlds; ++i) seeds.mutable_at(i) = fps_batch_seed(seed, i);
  return seeds;
}

}  // namespace

void bind_task(py::module_& module) {
  module.def("batch_seeds", batch_seeds);
  py::class_<Task>(module, "Task")
      .def_static("create", create_task)
      .def("ticks_per_step", [](const Task& self) { return task_info(self).ticks_per_step; })
      .def("max_steps", [](const Task& self) { return task_info(self).max_steps; })
      .def("action_kind", [](const Task& self) { return task_info(self).action_kind; })
      .def("sensors", sensors)
      .def("action_choices", action_choices)
      .def("action_names", task_names<fps_task_action_name>)
      .def("term_names", task_names<fps_task_term_name>);
}

}  // namespace bindings
