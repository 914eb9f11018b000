#include "module.hpp"

#include "inputs.hpp"
#include "names.hpp"

PYBIND11_MODULE(_core, module) {
  using namespace bindings;
  translate_failures();

  module.attr("VERSION") = fps_version();
  module.attr("RULES_REVISION") = fps_rules_revision();
  module.attr("INPUT_DTYPE") = dtype_of<fps_input>();
  module.attr("ENDING_DTYPE") = dtype_of<fps_ending>();
  py::dict constants;
  for_each_constant([&](const char* name, int64_t value) { constants[name] = value; });
  module.attr("CONSTANTS") = constants;
  module.def("set_input_class", set_input_class);
  module.def("simd_target_names", [] { return list_names(fps_simd_target); });
  module.def("bundled_scenario_names", [] { return list_names(fps_bundled_scenario); });
  module.def("class_names", [] { return list_names(fps_class_name); });
  module.def("parameters_json", [] { return call_for_bytes(fps_parameters); });

  bind_scenario(module);
  bind_task(module);
  bind_snapshot(module);
  bind_world(module);
  bind_session(module);
  bind_replay(module);
  bind_batch(module);
  bind_agents(module);
  bind_policy(module);
}
