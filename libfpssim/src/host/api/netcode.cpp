// One actor on its own, and rollback sessions.
#include "host/api/handles.hpp"
#include "host/edit/lookup.hpp"
#include "host/net/session.hpp"
#include "host/record/state/actor_state.hpp"

using namespace fpssim;
using fpssim::net::Session;

struct fps_session {
  std::unique_ptr<Session> session;
  fps_session_options options;
  bool is_in_callback = false;
};

namespace {

Session& session_of(const fps_session* handle) {
  if (required(handle, "session").is_in_callback)
    throw Error("a session cannot be used from its own after_tick");
  return *handle->session;
}

std::string_view bytes_at(const void* data, size_t size) {
  return size == 0 ? std::string_view()
                   : std::string_view(&required(static_cast<const char*>(data), "data"), size);
}

void write_if_it_fits(std::string_view bytes, void* out, size_t capacity, size_t& count) {
  count = bytes.size();
  if (count <= capacity) bytes.copy(&required(static_cast<char*>(out), "out"), count);
}

}  // namespace

fps_status fps_world_actor_state(const fps_world* world, uint32_t actor, uint32_t flags, void* out,
                                 size_t capacity, size_t* count, fps_error* error) {
  return guarded(error, [&] {
    if ((flags & ~FPS_WITH_OBJECTS) != 0) throw Error("unknown flags");
    const Sim sim = world_of(world).sim();
    write_if_it_fits(encode_actor_state(sim, require_actor(sim, actor), flags != 0), out, capacity,
                     required(count, "count"));
  });
}

fps_status fps_world_set_actor_state(fps_world* world, const void* data, size_t size,
                                     uint32_t* actor, fps_error* error) {
  return guarded(error, [&] {
    const uint32_t id = world_of(world).set_actor_state(bytes_at(data, size));
    if (actor != nullptr) *actor = id;
  });
}

fps_status fps_world_step_actor(fps_world* world, uint32_t actor, const fps_input* input,
                                size_t size, fps_error* error) {
  return guarded(error, [&] {
    world_of(world).step_actor(actor, read_options(&required(input, "input"), size));
  });
}

fps_status fps_session_create(const fps_world* world, const fps_session_options* options,
                              size_t size, fps_session** out, fps_error* error) {
  return guarded(error, [&] {
    hand_out(out, [&] {
      const World& start = world_of(world);
      const fps_session_options given = read_options(options, size);
      return fps_session{given.guest != 0 ? net::make_guest_session(start.scenario(), given)
                                          : net::make_host_session(start, given),
                         given};
    });
  });
}

void fps_session_destroy(fps_session* session) { delete session; }

fps_status fps_session_advance(fps_session* session, fps_world* world, const fps_input* input,
                               size_t size, fps_error* error) {
  return guarded(error, [&] {
    const auto after_tick = [&] {
      if (session->options.after_tick == nullptr) return;
      session->is_in_callback = true;
      session->options.after_tick(session->options.context, world);
      session->is_in_callback = false;
    };
    session_of(session).advance({world_of(world), after_tick}, read_options(input, size));
    world_of(world).report_failure();
  });
}

fps_status fps_session_next_packet(fps_session* session, uint32_t* peer, void* out, size_t capacity,
                                   size_t* count, fps_error* error) {
  return guarded(error, [&] {
    Session& self = session_of(session);
    required(peer, "peer");
    required(static_cast<char*>(out), "out");
    required(count, "count");
    if (capacity < FPS_MAX_PACKET) throw Error("capacity is less than FPS_MAX_PACKET");
    const net::OutgoingPacket packet = self.take_packet().value_or(net::OutgoingPacket{});
    *peer = packet.peer;
    write_if_it_fits(packet.bytes, out, capacity, *count);
  });
}

fps_status fps_session_receive(fps_session* session, uint32_t peer, const void* data, size_t size,
                               fps_error* error) {
  return guarded(error, [&] { session_of(session).receive(peer, bytes_at(data, size)); });
}

fps_status fps_session_drop(fps_session* session, uint32_t peer, fps_error* error) {
  return guarded(error, [&] { session_of(session).drop(peer); });
}

fps_status fps_session_close(fps_session* session, fps_error* error) {
  return guarded(error, [&] { session_of(session).close(); });
}

fps_status fps_session_get_info(const fps_session* session, fps_session_info* out, size_t size,
                                fps_error* error) {
  return guarded(error, [&] { Output(out, size).set(0, session_of(session).info()); });
}

fps_status fps_session_peers(const fps_session* session, fps_peer* out, size_t stride,
                             size_t capacity, size_t* count, fps_error* error) {
  return guarded(error, [&] {
    ListOutput(out, stride, capacity, count).add_all(session_of(session).peers());
  });
}

fps_status fps_session_events(const fps_session* session, int32_t confirmed, fps_event* out,
                              size_t stride, size_t capacity, size_t* count, fps_error* error) {
  return guarded(error, [&] {
    ListOutput(out, stride, capacity, count).add_all(session_of(session).events(confirmed != 0));
  });
}

fps_status fps_session_restore_confirmed(const fps_session* session, fps_world* world,
                                         fps_error* error) {
  return guarded(error, [&] { session_of(session).restore_confirmed(world_of(world)); });
}

fps_status fps_session_desync(const fps_session* session, fps_verification* out, size_t size,
                              fps_error* error) {
  return guarded(
      error, [&] { Output(out, size).set(0, view_verdict(session_of(session).last_desync())); });
}
