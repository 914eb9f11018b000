#include "arguments.hpp"
#include "arrays.hpp"
#include "gil.hpp"
#include "module.hpp"
#include "names.hpp"
#include "progress_monitor.hpp"

namespace bindings {
namespace {

Replay load_replay(py::handle path) {
  return call_for_handle_without_gil<Replay>(fps_replay_load, to_path(path, "path").c_str());
}

fps_replay_info info_of(const Replay& self) {
  return call_for<fps_replay_info>(fps_replay_get_info, self.get());
}

Scenario scenario(const Replay& self) {
  return call_for_handle_without_gil<Scenario>(fps_replay_scenario, self.get());
}

py::object actor_name(const Replay& self, py::handle actor) {
  const char* name = fps_replay_actor_name(self.get(), to_count(actor, "actor"));
  if (!name) return py::none();
  return decode(name);
}

template <class Struct, class Function>
py::array table(const Replay& self, Function function, uint32_t rows, uint32_t columns) {
  py::array array = new_array<Struct>({rows, columns});
  call_without_gil(function, self.get(), 0, rows, items_of<Struct>(array), sizeof(Struct));
  return array;
}

py::array inputs(const Replay& self) {
  const fps_replay_info size = info_of(self);
  return table<fps_input>(self, fps_replay_inputs, size.ticks, size.players);
}

py::array track(const Replay& self) {
  const fps_replay_info size = info_of(self);
  return table<fps_pose>(self, fps_replay_track, size.ticks + 1, size.actor_slots);
}

py::array replay_events(const Replay& self) {
  std::vector<fps_event> all;
  without_gil([&] { append_list(all, fps_replay_events, self.get()); });
  return to_array<fps_event>(all);
}

py::dict verify(const Replay& self, const Scenario* other) {
  fps_verification result{};
  ProgressMonitor monitor;
  monitor.run(fps_replay_verify, monitor.watch(self).get(), other ? other->get() : nullptr, &result,
              sizeof result);
  return to_dict(result);
}

py::dict diff(const Replay& self, const Replay& other) {
  fps_verification result{};
  ProgressMonitor monitor;
  monitor.run(fps_replay_diff, monitor.watch(self).get(), other.get(), &result, sizeof result);
  return to_dict(result);
}

void record_again(const Replay& self, const Scenario* other, py::handle path, bool track) {
  ProgressMonitor monitor;
  monitor.run(fps_replay_record_again, monitor.watch(self).get(), other ? other->get() : nullptr,
              to_path(path, "path").c_str(), track ? 0 : FPS_RECORD_NO_TRACK);
}

py::array event_ticks(const Replay& self) {
  size_t count = 0;
  call(fps_replay_event_ticks, self.get(), nullptr, 0, &count);
  py::array_t<uint32_t> ticks(static_cast<py::ssize_t>(count));
  call_without_gil(fps_replay_event_ticks, self.get(), ticks.mutable_data(), size_t{count}, &count);
  return ticks;
}

Playback playback(const Replay& self) {
  return call_for_handle<Playback>(fps_playback_create, self.get());
}

void seek(Playback& self, uint32_t tick, World& world) {
  call(fps_playback_seek, self.borrow(), tick, world.borrow());
}

World world_at(const Replay& self, py::handle tick) {
  const auto checked = uint32_t(to_integer(tick, "tick", 0, info_of(self).ticks));
  return call_for_handle_without_gil<World>(fps_replay_world_at, self.get(), checked);
}

}  // namespace

void bind_replay(py::module_& module) {
  py::class_<Playback>(module, "PlaybackHandle").def("seek", seek);
  py::class_<Replay>(module, "ReplayHandle")
      .def_static("load", load_replay)
      .def("info",
           [](const Replay& self, std::string_view name) { return field_of(info_of(self), name); })
      .def("scenario", scenario)
      .def("actor_name", actor_name)
      .def("state_names", names_in<Replay, fps_replay_state_name, 1>)
      .def("state_name", name_in<Replay, fps_replay_state_name>)
      .def("object_names", names_in<Replay, fps_replay_object_name, 1>)
      .def("inputs", inputs)
      .def("track", track)
      .def("events", replay_events)
      .def("verify", verify)
      .def("event_ticks", event_ticks)
      .def("diff", diff)
      .def("record_again", record_again)
      .def("playback", playback)
      .def("world_at", world_at);
}

}  // namespace bindings
