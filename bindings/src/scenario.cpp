#include "arguments.hpp"
#include "gil.hpp"
#include "module.hpp"
#include "names.hpp"
#include "progress_monitor.hpp"

namespace bindings {
namespace {

// Lets Ctrl-C in, and calls `progress` unless it is None.
template <class Function, class... Arguments>
Scenario compile(py::handle progress, Function function, Arguments... arguments) {
  if (!progress.is_none() && !PyCallable_Check(progress.ptr()))
    throw_argument_error("progress", "a function", progress);
  ProgressMonitor monitor(progress);
  const fps_load_options options{ProgressMonitor::report, &monitor};
  fps_scenario* made = nullptr;
  monitor.run(function, arguments..., &options, sizeof options, &made);
  return Scenario(made);
}

Scenario load_scenario(py::handle source, py::handle progress) {
  return compile(progress, fps_scenario_load, to_path(source, "source").c_str());
}

Scenario from_bytes(py::handle data, py::handle folder, py::handle progress) {
  const std::string bytes = to_bytes(data, "data");
  const std::string path = folder.is_none() ? "" : to_path(folder, "folder");
  return compile(progress, fps_scenario_from_bytes, bytes.data(), bytes.size(),
                 path.empty() ? nullptr : path.c_str());
}

Scenario replace(const Scenario& self, py::handle changes, py::handle progress) {
  return compile(progress, fps_scenario_replace, self.get(), to_text(changes, "changes"));
}

void save(const Scenario& self, py::handle path) {
  call_without_gil(fps_scenario_save, self.get(), to_path(path, "path").c_str());
}

fps_scenario_info info_of(const Scenario& self) {
  return call_for<fps_scenario_info>(fps_scenario_get_info, self.get());
}

py::array level_info(const Scenario& self, uint32_t level) {
  const auto info = call_for<fps_level_info>(fps_scenario_level, self.get(), level);
  return to_array<fps_level_info>({&info, 1});
}

template <class Struct, auto Function>
py::array indexed_list(const Scenario& self, uint32_t index) {
  const auto of_scenario = [&](auto... rest) { return Function(self.get(), rest...); };
  return call_for_array<Struct>(of_scenario, index);
}

py::tuple left_out(const Scenario& self, uint32_t level) {
  return list_names([&](uint32_t i) { return fps_scenario_level_left_out(self.get(), level, i); });
}

py::tuple variable_names(const Scenario& self, uint32_t scope) {
  return list_names([&](uint32_t i) { return fps_scenario_variable_name(self.get(), scope, i); });
}

template <auto Function>
py::str string(const Scenario& self) {
  return decode(Function(self.get()));
}

}  // namespace

void bind_scenario(py::module_& module) {
  py::class_<Scenario>(module, "ScenarioHandle")
      .def_static("load", load_scenario)
      .def_static("from_bytes", from_bytes)
      .def("replace", replace)
      .def("save", save)
      .def("to_bytes",
           [](const Scenario& self) { return call_for_bytes(fps_scenario_to_bytes, self.get()); })
      .def("to_json",
           [](const Scenario& self) { return call_for_bytes(fps_scenario_to_json, self.get()); })
      .def("info", [](const Scenario& self,
                      std::string_view name) { return field_of(info_of(self), name); })
      .def("level_info", level_info)
      .def("level_triangles", indexed_list<fps_triangle, fps_scenario_level_triangles>)
      .def("object_triangles", indexed_list<fps_triangle, fps_scenario_object_triangles>)
      .def("level_spawns", indexed_list<fps_spawn_point, fps_scenario_level_spawns>)
      .def("level_left_out", left_out)
      .def("name", string<fps_scenario_name>)
      .def("description", string<fps_scenario_description>)
      .def("actor_names", names_in<Scenario, fps_scenario_actor_name, 1>)
      .def("weapon_names", names_in<Scenario, fps_scenario_weapon_name>)
      .def("state_names", names_in<Scenario, fps_scenario_state_name, 1>)
      .def("state_name", name_in<Scenario, fps_scenario_state_name>)
      .def("variable_names", variable_names)
      .def("object_names", names_in<Scenario, fps_scenario_object_name, 1>)
      .def("notes", names_in<Scenario, fps_scenario_note>);
}

}  // namespace bindings
