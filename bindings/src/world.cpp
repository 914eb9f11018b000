// A world's life: making, copying, resetting, snapshots and recording.
#include "arguments.hpp"
#include "gil.hpp"
#include "module.hpp"

namespace bindings {
namespace {

World create_world(const Scenario& scenario, uint64_t seed) {
  const fps_world_options options{.seed = seed};
  return call_for_handle<World>(fps_world_create, scenario.get(), &options, sizeof options);
}

World clone(World& self) { return call_for_handle<World>(fps_world_clone, self.borrow()); }

void reset(World& self, const Task* task, py::handle seed, py::handle level) {
  const uint64_t given = seed.is_none() ? 0 : seed.cast<uint64_t>();
  const int32_t index = level.is_none() ? FPS_ANY_LEVEL : to_count<int32_t>(level, "level");
  const uint64_t* chosen = seed.is_none() ? nullptr : &given;
  const auto start_again = [&] {
    if (task) return call(fps_task_reset_world, task->get(), self.borrow(), chosen, index);
    call(fps_world_reset, self.borrow(), chosen, index);
  };
  run_with_follow_up(start_again, [&] { self.held_events.clear(); });
}

Snapshot snapshot(World& self) {
  return call_for_handle<Snapshot>(fps_world_snapshot, self.borrow());
}

void restore(World& self, const Snapshot& snapshot) {
  run_with_follow_up([&] { call(fps_world_restore, self.borrow(), snapshot.get()); },
                     [&] { self.held_events.clear(); });
}

void record(World& self, py::handle path, py::handle track) {
  const uint32_t flags = to_flag(track, "track") ? 0 : FPS_RECORD_NO_TRACK;
  call_without_gil(fps_world_record, self.borrow(), to_path(path, "path").c_str(), flags);
}

void stop_recording(World& self) { call_without_gil(fps_world_stop_recording, self.borrow()); }

Snapshot snapshot_from_bytes(py::handle data) {
  const std::string bytes = to_bytes(data, "data");
  return call_for_handle<Snapshot>(fps_snapshot_from_bytes, bytes.data(), bytes.size());
}

}  // namespace

void bind_snapshot(py::module_& module) {
  py::class_<Snapshot>(module, "SnapshotHandle")
      .def_static("from_bytes", snapshot_from_bytes)
      .def("to_bytes",
           [](const Snapshot& self) { return call_for_bytes(fps_snapshot_to_bytes, self.get()); })
      .def("tick", [](const Snapshot& self) { return fps_snapshot_tick(self.get()); });
}

void bind_world(py::module_& module) {
  py::class_<World> world_class(module, "WorldHandle");
  world_class.def_static("create", create_world)
      .def("clone", clone)
      .def("reset", reset)
      .def("reseed",
           [](World& self, uint64_t seed) { call(fps_world_reseed, self.borrow(), seed); })
      .def("hash", [](World& self) { return fps_world_hash(self.borrow()); })
      .def("snapshot", snapshot)
      .def("restore", restore)
      .def("record", record)
      .def("stop_recording", stop_recording);
  bind_world_step(world_class);
  bind_world_reading(world_class);
  bind_world_queries(world_class);
  bind_world_objects(world_class);
  bind_world_edits(world_class);
  bind_world_logic(world_class);
  bind_world_prediction(world_class);
}

}  // namespace bindings
