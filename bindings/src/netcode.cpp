// One actor on its own, and rollback sessions.
#include "inputs.hpp"
#include "module.hpp"
#include "names.hpp"

namespace bindings {
namespace {

py::bytes actor_state(World& self, py::handle actor, py::handle objects) {
  const auto world = self.borrow();
  const uint32_t id = to_actor(world, actor);
  const uint32_t flags = to_flag(objects, "objects") ? FPS_WITH_OBJECTS : 0;
  size_t size = 0;
  call(fps_world_actor_state, world, id, flags, nullptr, 0, &size);
  std::string bytes(size, '\0');
  call(fps_world_actor_state, world, id, flags, bytes.data(), bytes.size(), &size);
  return {bytes};
}

uint32_t set_actor_state(World& self, py::handle state) {
  const std::string bytes = to_bytes(state, "state");
  uint32_t id = 0;
  call(fps_world_set_actor_state, self.borrow(), bytes.data(), bytes.size(), &id);
  return id;
}

py::tuple named_events(const fps_world* world, std::span<const fps_event> events) {
  return with_names(world, events, &fps_event::actor, &fps_event::other);
}

py::tuple step_actor(World& self, py::handle actor, py::handle input) {
  const fps_input given = read_input(input);
  const auto world = self.borrow();
  call(fps_world_step_actor, world, to_actor(world, actor), &given, sizeof given);
  return named_events(world, call_for_list<fps_event>(fps_world_events, world));
}

// The caller's `after_tick`, during one advance. Its first exception ends its calls.
struct TickCallback {
  World* world = nullptr;
  py::handle function;
  std::exception_ptr thrown;

  static void run(void* context, fps_world* /*world*/) {
    TickCallback& self = *static_cast<TickCallback*>(context);
    if (self.thrown || self.function.is_none()) return;
    self.world->lend([&] {
      try {
        self.function();
      } catch (...) {
        self.thrown = std::current_exception();
      }
    });
  }
};

struct Session {
  std::unique_ptr<TickCallback> callback;
  Exclusive<fps_session, fps_session_destroy> handle;
};

Session create_session(World& world, const py::dict& given) {
  auto callback = std::make_unique<TickCallback>();
  fps_session_options options{.after_tick = TickCallback::run, .context = callback.get()};
  for_each_field(options, [&]<class Type>(const char* name, Type& field) {
    if constexpr (std::is_integral_v<Type>)
      field = sizeof field == 1 ? to_flag(given[name], name) : to_count<Type>(given[name], name);
  });
  return {std::move(callback), call_for_handle<decltype(Session::handle)>(
                                   fps_session_create, world.borrow(), &options, sizeof options)};
}

void advance(Session& self, World& world, py::handle input, py::handle after_tick) {
  const fps_input given = input.is_none() ? fps_input{} : read_input(input);
  const auto session = self.handle.borrow();
  *self.callback = {&world, after_tick};
  call(fps_session_advance, session, world.borrow(), &given, sizeof given);
  if (const std::exception_ptr thrown = std::exchange(self.callback->thrown, nullptr))
    std::rethrow_exception(thrown);
}

py::tuple session_events(Session& self, World& world, bool confirmed) {
  const auto list = [&](fps_session* session, auto... rest) {
    return fps_session_events(session, confirmed ? 1 : 0, rest...);
  };
  return named_events(world.borrow(), call_for_list<fps_event>(list, self.handle.borrow()));
}

py::list take_packets(Session& self) {
  const auto session = self.handle.borrow();
  std::array<char, FPS_MAX_PACKET> bytes{};
  for (py::list packets;;) {
    uint32_t peer = 0;
    size_t size = 0;
    call(fps_session_next_packet, session, &peer, bytes.data(), bytes.size(), &size);
    if (size == 0) return packets;
    packets.append(py::make_tuple(peer, py::bytes(bytes.data(), size)));
  }
}

void receive(Session& self, py::handle peer, py::handle packet) {
  const std::string bytes = to_bytes(packet, "packet");
  call(fps_session_receive, self.handle.borrow(), to_count(peer, "peer"), bytes.data(),
       bytes.size());
}

py::list peers(Session& self) {
  py::list all;
  for (const fps_peer& peer : call_for_list<fps_peer>(fps_session_peers, self.handle.borrow()))
    all.append(to_dict(peer));
  return all;
}

}  // namespace

void bind_world_prediction(py::class_<World>& world_class) {
  world_class.def("actor_state", actor_state)
      .def("set_actor_state", set_actor_state)
      .def("step_actor", step_actor);
}

void bind_session(py::module_& module) {
  py::class_<Session>(module, "SessionHandle")
      .def_static("create", create_session)
      .def("advance", advance)
      .def("events", session_events)
      .def("packets", take_packets)
      .def("receive", receive)
      .def("peers", peers)
      .def("drop",
           [](Session& self, py::handle peer) {
             call(fps_session_drop, self.handle.borrow(), to_count(peer, "peer"));
           })
      .def("close", [](Session& self) { call(fps_session_close, self.handle.borrow()); })
      .def("restore_confirmed",
           [](Session& self, World& world) {
             call(fps_session_restore_confirmed, self.handle.borrow(), world.borrow());
           })
      .def("info",
           [](Session& self) {
             return to_dict(call_for<fps_session_info>(fps_session_get_info, self.handle.borrow()));
           })
      .def("desync", [](Session& self) {
        return to_dict(call_for<fps_verification>(fps_session_desync, self.handle.borrow()));
      });
}

}  // namespace bindings
