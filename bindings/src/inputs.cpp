#include "inputs.hpp"

#include <pybind11/gil_safe_call_once.h>

#include "arguments.hpp"

namespace bindings {
namespace {

// An attribute's name as an interned string, made once: making it is most of a look-up's cost.
class Attribute {
 public:
  explicit Attribute(const char* name) : name_(name), interned_(PyUnicode_InternFromString(name)) {}

  py::object of(py::handle input) const { return py::getattr(input, interned_); }

  template <class Convert>
  auto read(py::handle input, Convert convert) const {
    return convert(of(input), name_);
  }

 private:
  const char* name_;
  py::handle interned_;
};

struct InputClass {
  py::object type = py::module_::import("fpssim.inputs").attr("Input");
  Attribute forward{"forward"}, right{"right"}, up{"up"};
  Attribute turn_left{"turn_left"}, look_up{"look_up"}, aim{"aim"};
  Attribute jump{"jump"}, run{"run"}, crouch{"crouch"}, fire{"fire"}, reload{"reload"};
  Attribute weapon_slot{"weapon_slot"}, fresh{"fresh"};
};

const InputClass& input_class() {
  PYBIND11_CONSTINIT static py::gil_safe_call_once_and_store<InputClass> stored;
  return stored.call_once_and_store_result([] { return InputClass{}; }).get_stored();
}

fps_input read_input(py::handle value) {
  const InputClass& fields = input_class();
  if (!py::isinstance(value, fields.type)) refuse("an actor's input", "an Input", value);
  fps_input input{
      .forward = fields.forward.read(value, to_float),
      .right = fields.right.read(value, to_float),
      .up = fields.up.read(value, to_float),
      .turn_left = fields.turn_left.read(value, to_float),
      .look_up = fields.look_up.read(value, to_float),
      .jump = fields.jump.read(value, to_flag),
      .run = fields.run.read(value, to_flag),
      .crouch = fields.crouch.read(value, to_flag),
      .fire = fields.fire.read(value, to_flag),
      .reload = fields.reload.read(value, to_flag),
      .weapon_slot = fields.weapon_slot.read(value, to_count<uint16_t>),
      .fresh = fields.fresh.read(value, to_flag),
  };
  if (const py::object aim = fields.aim.of(value); !aim.is_none()) {
    read_vector(aim, "aim", input.aim);
    input.use_aim = 1;
  }
  return input;
}

}  // namespace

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
