#include "arguments.hpp"
#include "arrays.hpp"
#include "gil.hpp"
#include "module.hpp"
#include "names.hpp"
#include "watcher.hpp"

namespace bindings {
namespace {

Replay load_replay(py::handle path) {
  fps_replay* made = nullptr;
  call_without_gil(fps_replay_load, to_path(path, "path").c_str(), &made);
  return Replay(made);
}

fps_replay_info info_of(const Replay& self) {
  return call_for<fps_replay_info>(fps_replay_get_info, self.get());
}

template <auto Field>
auto replay_info(const Replay& self) {
  return info_of(self).*Field;
}

Scenario scenario(const Replay& self) {
  fps_scenario* made = nullptr;
  call_without_gil(fps_replay_scenario, self.get(), &made);
  return Scenario(made);
}

py::object actor_name(const Replay& self, py::handle actor) {
  const char* name = fps_replay_actor_name(self.get(), to_count(actor, "actor"));
  if (!name) return py::none();
  return decode(name);
}

template <auto NameOf>
py::tuple replay_names(const Replay& self) {
  return list_names([&](uint32_t number) { return NameOf(self.get(), number); }, 1);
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

py::tuple to_tuple(const fps_verification& result) {
  return py::make_tuple(result.ok != 0, result.first_bad_tick, decode(result.message),
                        decode(result.actor), decode(result.field), decode(result.expected),
                        decode(result.actual));
}

py::tuple verify(const Replay& self, const Scenario* other) {
  fps_verification result{};
  Watcher watcher;
  watcher.run(fps_replay_verify, watcher.watch(self).get(), other ? other->get() : nullptr, &result,
              sizeof result);
  return to_tuple(result);
}

py::tuple diff(const Replay& self, const Replay& other) {
  fps_verification result{};
  Watcher watcher;
  watcher.run(fps_replay_diff, watcher.watch(self).get(), other.get(), &result, sizeof result);
  return to_tuple(result);
}

void record_again(const Replay& self, const Scenario* other, py::handle path, bool track) {
  Watcher watcher;
  watcher.run(fps_replay_record_again, watcher.watch(self).get(), other ? other->get() : nullptr,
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
  fps_playback* made = nullptr;
  call(fps_playback_create, self.get(), &made);
  return Playback(made);
}

void seek(Playback& self, uint32_t tick, World& world) {
  call(fps_playback_seek, self.borrow(), tick, world.borrow());
}

World world_at(const Replay& self, py::handle tick) {
  const auto checked = uint32_t(to_integer(tick, "tick", 0, info_of(self).ticks));
  fps_world* made = nullptr;
  call_without_gil(fps_replay_world_at, self.get(), checked, &made);
  return World(made);
}

}  // namespace

void bind_replay(py::module_& module) {
  py::class_<Playback>(module, "Playback").def("seek", seek);
  py::class_<Replay>(module, "Replay")
      .def_static("load", load_replay)
      .def("final_hash", replay_info<&fps_replay_info::final_hash>)
      .def("ticks", replay_info<&fps_replay_info::ticks>)
      .def("start_tick", replay_info<&fps_replay_info::start_tick>)
      .def("rules_revision", replay_info<&fps_replay_info::rules_revision>)
      .def("has_track", replay_info<&fps_replay_info::has_track>)
      .def("cut_short", replay_info<&fps_replay_info::cut_short>)
      .def("scenario", scenario)
      .def("actor_name", actor_name)
      .def("state_names", replay_names<fps_replay_state_name>)
      .def("object_names", replay_names<fps_replay_object_name>)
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
