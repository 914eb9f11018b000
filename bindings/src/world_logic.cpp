// Statements, variables and the host's own bytes.
#include "arguments.hpp"
#include "module.hpp"
#include "variables.hpp"

namespace bindings {
namespace {

void run_statement(World& self, py::handle statement) {
  call(fps_world_run, self.borrow(), to_text(statement, "statement"));
}

double evaluate(World& self, py::handle expression) {
  double value = 0;
  call(fps_world_evaluate, self.borrow(), to_text(expression, "expression"), &value);
  return value;
}

py::list world_variables(World& self) { return read_variables(self.borrow(), FPS_SCOPE_WORLD, 0); }

// A name stands for that actor's team.
py::list team_variables(World& self, py::handle team) {
  const auto world = self.borrow();
  const int32_t number =
      PyUnicode_Check(team.ptr())
          ? call_for<fps_actor>(fps_world_actor, world, to_actor(world, team, "team")).team
          : to_count<int32_t>(team, "team");
  return read_variables(world, FPS_SCOPE_TEAM, number);
}

py::bytes user_bytes(World& self) {
  const auto world = self.borrow();
  size_t size = 0;
  call(fps_world_user_bytes, world, nullptr, 0, &size);
  std::string bytes(size, '\0');
  call(fps_world_user_bytes, world, bytes.data(), bytes.size(), &size);
  return {bytes};
}

void set_user_bytes(World& self, py::handle data, py::handle offset) {
  const std::string bytes = to_bytes(data, "data");
  call(fps_world_set_user_bytes, self.borrow(), to_count(offset, "offset"), bytes.data(),
       bytes.size());
}

}  // namespace

void bind_world_logic(py::class_<World>& world_class) {
  world_class.def("run", run_statement)
      .def("evaluate", evaluate)
      .def("variables", world_variables)
      .def("team_variables", team_variables)
      .def("user_bytes", user_bytes)
      .def("set_user_bytes", set_user_bytes);
}

}  // namespace bindings
