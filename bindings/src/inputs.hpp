#pragma once

#include <vector>

#include "errors.hpp"

namespace bindings {

// The inputs of one step, as fps_world_step takes them.
struct StepInputs {
  std::vector<fps_input> inputs;
  std::vector<uint32_t> actors;  // empty: input i is for player i
};

// Takes fpssim.Input, whose module imports the extension and so is not imported by it.
void set_input_class(py::object type);

fps_input read_input(py::handle value);
// `value` is None, an fpssim.Input for the first player, or a dict of them by actor.
StepInputs read_inputs(const fps_world* world, py::handle value);

}  // namespace bindings
