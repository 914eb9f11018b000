// The parts of the extension. It is private to the package, whose classes hold the documentation.
#pragma once

#include "handles.hpp"

namespace bindings {

void bind_scenario(py::module_& module);
void bind_snapshot(py::module_& module);
void bind_world(py::module_& module);
void bind_world_step(py::class_<World>& world_class);
void bind_world_reading(py::class_<World>& world_class);
void bind_world_queries(py::class_<World>& world_class);
void bind_world_objects(py::class_<World>& world_class);
void bind_world_edits(py::class_<World>& world_class);
void bind_world_logic(py::class_<World>& world_class);
void bind_world_prediction(py::class_<World>& world_class);
void bind_session(py::module_& module);
void bind_replay(py::module_& module);
void bind_batch(py::module_& module);
void bind_task(py::module_& module);
void bind_agents(py::module_& module);
void bind_policy(py::module_& module);

}  // namespace bindings
