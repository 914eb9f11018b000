#include "inputs.hpp"

#include <reflection.hpp>
#include <type_traits>

#include "arguments.hpp"

namespace bindings {
namespace {

// Set once, on import, and never freed.
struct InputClass {
  py::handle type;
  // For each field of fps_input, as interned strings: making one is most of a look-up's cost.
  std::vector<py::handle> names;
} input_class;

}  // namespace

fps_input read_input(py::handle value) {
  if (!py::isinstance(value, input_class.type))
    throw_argument_error("an actor's input", "an Input", value);
  fps_input input{};
  auto next_name = input_class.names.begin();
  for_each_field(input, [&]<class Type>(const char* name, Type& field) {
    const py::handle attribute = *next_name++;
    const void* const address = &field;
    if (address == &input.use_aim || address == &input.use_displacement) return;
    const py::object given = py::getattr(value, attribute);
    if constexpr (std::is_array_v<Type>) {
      (address == &input.aim ? input.use_aim : input.use_displacement) = !given.is_none();
      if (!given.is_none()) read_vector(given, name, field);
    } else if constexpr (std::is_same_v<Type, float>) {
      field = to_float(given, name);
    } else if (sizeof field == 1 || address == &input.fresh) {
      field = to_flag(given, name);
    } else {
      field = to_count<Type>(given, name);
    }
  });
  return input;
}

void set_input_class(py::object type) {
  input_class = {type.release(), {}};
  fps_input input{};
  for_each_field(input, [](const char* name, const auto&) {
    input_class.names.emplace_back(PyUnicode_InternFromString(name));
  });
}

StepInputs read_inputs(const fps_world* world, py::handle value) {
  if (value.is_none()) return {};
  if (!PyDict_Check(value.ptr())) return {.inputs = {read_input(value)}};
  StepInputs step;
  for (const auto& [borrowed_actor, borrowed_input] : py::reinterpret_borrow<py::dict>(value)) {
    // Converting a number can run Python code, during which another thread may empty the dict.
    const auto actor = py::reinterpret_borrow<py::object>(borrowed_actor);
    const auto input = py::reinterpret_borrow<py::object>(borrowed_input);
    step.actors.push_back(to_actor(world, actor));
    step.inputs.push_back(read_input(input));
  }
  return step;
}

}  // namespace bindings
