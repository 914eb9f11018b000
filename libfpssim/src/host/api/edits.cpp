#include "host/api/handles.hpp"

using namespace fpssim;

namespace {

Placement read_placement(const fps_placement* placement, size_t size) {
  const fps_placement given = read_options(&required(placement, "placement"), size);
  if (given.position_kind > FPS_POSITION_SPAWN) throw Error("unknown position_kind");
  Placement result{static_cast<PositionKind>(given.position_kind),
                   {},
                   {given.velocity[0], given.velocity[1], given.velocity[2]}};
  if (result.kind == PositionKind::given)
    result.position = required_point(given.position, "position");
  if (given.use_yaw != 0) result.yaw = given.yaw;
  if (given.use_pitch != 0) result.pitch = given.pitch;
  return result;
}

}  // namespace

fps_status fps_world_spawn(fps_world* world, const char* archetype, const char* name, int32_t team,
                           const fps_placement* placement, size_t size, uint32_t* actor,
                           fps_error* error) {
  return guarded(error, [&] {
    if (name != nullptr && *name == '\0') throw Error("a name cannot be empty");
    const uint32_t id = world_of(world).edit({.kind = EditKind::spawn,
                                              .team = team,
                                              .placement = read_placement(placement, size),
                                              .name = name != nullptr ? name : "",
                                              .value = required_text(archetype, "archetype")});
    if (actor != nullptr) *actor = id;
  });
}

fps_status fps_world_teleport(fps_world* world, uint32_t actor, const fps_placement* placement,
                              size_t size, fps_error* error) {
  return guarded(error, [&] {
    world_of(world).edit(
        {.kind = EditKind::teleport, .actor = actor, .placement = read_placement(placement, size)});
  });
}

fps_status fps_world_damage(fps_world* world, uint32_t actor, float amount, uint32_t other,
                            fps_error* error) {
  return guarded(error, [&] {
    world_of(world).edit(
        {.kind = EditKind::damage, .actor = actor, .other = other, .amount = amount});
  });
}

fps_status fps_world_remove(fps_world* world, uint32_t actor, fps_error* error) {
  return guarded(error, [&] { world_of(world).edit({.kind = EditKind::remove, .actor = actor}); });
}

fps_status fps_world_set(fps_world* world, uint32_t actor, const char* parameter, const char* value,
                         fps_error* error) {
  return guarded(error, [&] {
    world_of(world).edit({.kind = EditKind::set,
                          .actor = actor,
                          .name = required_text(parameter, "parameter"),
                          .value = required_text(value, "value"),
                          .checks_capacity = true});
  });
}

fps_status fps_world_set_brain_state(fps_world* world, uint32_t actor, const char* state,
                                     fps_error* error) {
  return guarded(error, [&] {
    world_of(world).edit(
        {.kind = EditKind::set_brain_state, .actor = actor, .name = required_text(state, "state")});
  });
}
