// A policy's network.
#include "arguments.hpp"
#include "arrays.hpp"
#include "gil.hpp"
#include "module.hpp"
#include "names.hpp"

namespace bindings {
namespace {

using Policy = Owned<fps_policy, fps_policy_destroy>;

Policy create_policy(py::handle json) {
  return call_for_handle_without_gil<Policy>(fps_policy_create, to_text(json, "json"));
}

// Gives the outputs and the next memories, flat.
py::tuple run_policy(const Policy& self, size_t count, py::handle observations,
                     py::handle memories) {
  const auto info = call_for<fps_policy_info>(fps_policy_get_info, self.get());
  const auto seen = copy_items<float>(observations, count * info.observation_size, "observations");
  auto kept = copy_items<float>(memories, count * info.memory_size, "memory");
  py::array_t<float> outputs(py::ssize_t(count * info.output_size));
  call_without_gil(fps_policy_run, self.get(), count, seen.data(), kept.data(),
                   outputs.mutable_data());
  return py::make_tuple(outputs, py::array_t<float>(py::ssize_t(kept.size()), kept.data()));
}

}  // namespace

void bind_policy(py::module_& module) {
  module.def("bundled_policy_names", [] { return list_names(fps_bundled_policy); });
  module.def("bundled_policy_text", [](size_t index) { return fps_bundled_policy_text(index); });
  py::class_<Policy>(module, "PolicyHandle")
      .def_static("create", create_policy)
      .def("run", run_policy);
}

}  // namespace bindings
