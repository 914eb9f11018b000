#include "batch.hpp"

#include <algorithm>

#include "arguments.hpp"
#include "arrays.hpp"
#include "gil.hpp"
#include "module.hpp"

namespace bindings {
namespace {

// A long step is cut into slices of about this many ticks of one actor, a fraction of a second,
// so that Ctrl-C gets through. An ordinary frame skip is never cut: that would cost cache misses.
constexpr size_t actor_ticks_per_slice = 200'000;
constexpr size_t shortest_slice = 8;

std::array<size_t, 3> count_variables(const Scenario& scenario) {
  std::array<size_t, 3> counts{};
  for (uint32_t scope = 0; scope < counts.size(); ++scope) {
    while (fps_scenario_variable_name(scenario.get(), scope, counts[scope])) ++counts[scope];
  }
  return counts;
}

Batch create(const Scenario& scenario, py::handle worlds, uint64_t seed, py::handle threads,
             py::handle events) {
  const auto count = uint32_t(to_integer(worlds, "worlds", 1, UINT32_MAX));
  const fps_batch_options options{
      .seed = seed,
      .threads = threads.is_none() ? 0 : to_count(threads, "threads"),
      .flags = to_flag(events, "events") ? 0 : FPS_BATCH_NO_EVENTS,
  };
  return {call_for_handle_without_gil<decltype(Batch::handle)>(fps_batch_create, scenario.get(),
                                                               count, &options, sizeof options),
          count, options.flags != FPS_BATCH_NO_EVENTS,
          call_for<fps_scenario_info>(fps_scenario_get_info, scenario.get()),
          count_variables(scenario)};
}

bool any_playing(const fps_batch* batch) {
  std::vector<fps_world_info> infos(fps_batch_worlds(batch));
  call(fps_batch_get_info, batch, infos.data(), sizeof(fps_world_info));
  return std::any_of(infos.begin(), infos.end(),
                     [](const fps_world_info& info) { return info.status == FPS_PLAYING; });
}

uint32_t slice_length(const Batch& self) {
  const size_t actors = self.worlds * std::max(self.scenario.actor_slots, 1U);
  return uint32_t(std::max(actor_ticks_per_slice / actors, shortest_slice));
}

void step(Batch& self, py::handle inputs, py::handle control, py::handle ticks) {
  const auto batch = self.handle.borrow();
  const size_t player_count = self.worlds * self.scenario.players;
  const auto given = copy_items<fps_input>(inputs, player_count, "inputs");
  const auto controlled = copy_items<uint8_t>(control, player_count, "control");
  const auto step_by = [&](uint32_t count) {
    call_without_gil(fps_batch_step, batch, data_or_null(given), sizeof(fps_input),
                     data_or_null(controlled), count);
  };
  const uint32_t slice = slice_length(self);
  uint32_t left = to_count(ticks, "ticks");
  run_with_follow_up([&] { step_by(std::min(left, slice)); }, [&] { self.earlier_events.clear(); });
  while (left > slice && any_playing(batch)) {
    left -= slice;
    raise_pending_signals();
    if (self.keeps_events) append_list(self.earlier_events, fps_batch_events, batch);
    step_by(std::min(left, slice));
  }
}

py::array events(Batch& self) {
  const auto batch = self.handle.borrow();
  std::vector<fps_event> all = self.earlier_events;
  append_list(all, fps_batch_events, batch);
  if (!self.earlier_events.empty()) {
    std::stable_sort(all.begin(), all.end(),
                     [](const fps_event& a, const fps_event& b) { return a.world < b.world; });
  }
  return to_array<fps_event>(all);
}

void batch_reset(Batch& self, const Task* task, py::handle mask, py::handle seeds,
                 py::handle levels) {
  const auto batch = self.handle.borrow();
  const auto chosen = copy_items<uint8_t>(mask, self.worlds, "mask");
  const auto by_task = [&](auto... rest) {
    return task ? fps_task_reset_batch(task->get(), rest...) : fps_batch_reset(rest...);
  };
  const auto reset = [&] {
    call_without_gil(by_task, static_cast<fps_batch*>(batch), data_or_null(chosen),
                     data_or_null(copy_items<uint64_t>(seeds, self.worlds, "seeds")),
                     data_or_null(copy_items<int32_t>(levels, self.worlds, "levels")));
  };
  run_with_follow_up(reset, [&] { forget_events(self, chosen); });
}

void batch_restore(Batch& self, const Snapshot& snapshot, py::handle mask) {
  const auto batch = self.handle.borrow();
  const auto chosen = copy_items<uint8_t>(mask, self.worlds, "mask");
  run_with_follow_up(
      [&] { call_without_gil(fps_batch_restore, batch, snapshot.get(), data_or_null(chosen)); },
      [&] { forget_events(self, chosen); });
}

// The list has a SnapshotHandle or None for each world.
void batch_restore_each(Batch& self, const py::tuple& snapshots) {
  const auto batch = self.handle.borrow();
  std::vector<const fps_snapshot*> each(self.worlds);
  std::vector<uint8_t> chosen(self.worlds);
  for (size_t world = 0; world < self.worlds; ++world) {
    chosen[world] = snapshots[world].is_none() ? 0 : 1;
    if (chosen[world] != 0) each[world] = snapshots[world].cast<const Snapshot&>().get();
  }
  run_with_follow_up([&] { call_without_gil(fps_batch_restore_each, batch, each.data()); },
                     [&] { forget_events(self, chosen); });
}

void batch_reseed(Batch& self, py::handle mask, py::handle seeds) {
  call_without_gil(fps_batch_reseed, self.handle.borrow(),
                   data_or_null(copy_items<uint8_t>(mask, self.worlds, "mask")),
                   data_or_null(copy_items<uint64_t>(seeds, self.worlds, "seeds")));
}

void batch_run(Batch& self, py::handle statement, py::handle mask) {
  const auto chosen = copy_items<uint8_t>(mask, self.worlds, "mask");
  call_without_gil(fps_batch_run, self.handle.borrow(), to_text(statement, "statement"),
                   data_or_null(chosen));
}

py::array_t<double> batch_evaluate(Batch& self, py::handle expression) {
  py::array_t<double> array(py::ssize_t(self.worlds));
  call_without_gil(fps_batch_evaluate, self.handle.borrow(), to_text(expression, "expression"),
                   array.mutable_data());
  return array;
}

py::array_t<double> batch_variables(Batch& self, uint32_t scope, int32_t owner) {
  py::array_t<double> array({self.worlds, self.variable_counts.at(scope)});
  call_without_gil(fps_batch_variables, self.handle.borrow(), scope, owner, array.mutable_data());
  return array;
}

py::array_t<uint64_t> hashes(Batch& self) {
  py::array_t<uint64_t> array(py::ssize_t(self.worlds));
  call_without_gil(fps_batch_hashes, self.handle.borrow(), array.mutable_data());
  return array;
}

py::array infos(Batch& self) {
  py::array array = new_array<fps_world_info>({self.worlds});
  call(fps_batch_get_info, self.handle.borrow(), items_of<fps_world_info>(array),
       sizeof(fps_world_info));
  return array;
}

py::array batch_actors(Batch& self) {
  py::array array = new_array<fps_actor>({self.worlds, size_t{self.scenario.actor_slots}});
  call_without_gil(fps_batch_actors, self.handle.borrow(), items_of<fps_actor>(array),
                   sizeof(fps_actor));
  return array;
}

uint32_t to_index(const Batch& self, py::handle index) {
  return uint32_t(to_integer(index, "index", 0, int64_t(self.worlds) - 1));
}

World world(Batch& self, py::handle index) {
  return call_for_handle<World>(fps_batch_world, self.handle.borrow(), to_index(self, index));
}

Snapshot batch_snapshot(Batch& self, py::handle index) {
  return call_for_handle<Snapshot>(fps_batch_snapshot, self.handle.borrow(), to_index(self, index));
}

void batch_record(Batch& self, py::handle index, py::handle path, py::handle track) {
  call_without_gil(fps_batch_record, self.handle.borrow(), to_index(self, index),
                   to_path(path, "path").c_str(),
                   to_flag(track, "track") ? 0 : FPS_RECORD_NO_TRACK);
}

void batch_stop_recording(Batch& self, py::handle index) {
  call_without_gil(fps_batch_stop_recording, self.handle.borrow(), to_index(self, index));
}

}  // namespace

void bind_batch(py::module_& module) {
  py::class_<Batch>(module, "BatchHandle")
      .def_static("create", create)
      .def("worlds", [](const Batch& self) { return self.worlds; })
      .def("threads", [](Batch& self) { return fps_batch_threads(self.handle.borrow()); })
      .def("step", step)
      .def("events", events)
      .def("reset", batch_reset)
      .def("restore", batch_restore)
      .def("restore_each", batch_restore_each)
      .def("snapshot", batch_snapshot)
      .def("reseed", batch_reseed)
      .def("run", batch_run)
      .def("evaluate", batch_evaluate)
      .def("variables", batch_variables)
      .def("hashes", hashes)
      .def("infos", infos)
      .def("actors", batch_actors)
      .def("record", batch_record)
      .def("stop_recording", batch_stop_recording)
      .def("close", [](Batch& self) { call_without_gil(fps_batch_close, self.handle.borrow()); })
      .def("world", world);
}

}  // namespace bindings
