// Making, stepping, saving and recording a world.
#include "host/api/handles.hpp"
#include "host/record/state/raw_snapshot.hpp"
#include "host/record/state/state_hash.hpp"

using namespace fpssim;

fps_status fps_world_create(const fps_scenario* scenario, const fps_world_options* options,
                            size_t size, fps_world** out, fps_error* error) {
  return guarded(error, [&] {
    required(out, "out") = nullptr;
    const fps_world_options given = read_options(options, size);
    hand_out_world(out, given.allocator,
                   [&] { return World(scenario_of(scenario), given.seed, given.allocator); });
  });
}

fps_status fps_world_clone(const fps_world* world, fps_world** out, fps_error* error) {
  return guarded(error, [&] {
    required(out, "out") = nullptr;
    const World& original = world_of(world);
    hand_out_world(out, original.allocator(), [&] {
      return World(original.scenario(), original.state().data(), original.allocator());
    });
  });
}

void fps_world_destroy(fps_world* world) {
  if (world == nullptr) return;
  const HostAllocator<fps_world> allocator(world->world.allocator());
  std::destroy_at(world);
  allocator.deallocate(world, 1);
}

fps_status fps_world_scenario(const fps_world* world, fps_scenario** out, fps_error* error) {
  return guarded(error, [&] { hand_out(out, [&] { return world_of(world).scenario(); }); });
}

fps_status fps_world_step(fps_world* world, const fps_input* inputs, size_t stride,
                          const uint32_t* actors, size_t count, uint32_t ticks, fps_error* error) {
  return guarded(error, [&] {
    World& self = world_of(world);
    self.clear_inputs();
    const Sim sim = self.sim();
    for_each_input(inputs, stride, count, [&](uint32_t i, const Input& input) {
      if (actors != nullptr) return self.drive_actor(sim, actors[i], input);
      self.drive_player(sim, i, input);
    });
    self.step(ticks);
  });
}

fps_status fps_world_events(const fps_world* world, fps_event* out, size_t stride, size_t capacity,
                            size_t* count, fps_error* error) {
  return guarded(
      error, [&] { ListOutput(out, stride, capacity, count).add_all(world_of(world).events()); });
}

fps_status fps_world_reset(fps_world* world, const uint64_t* seed, int32_t level,
                           fps_error* error) {
  return guarded(error, [&] {
    World& self = world_of(world);
    self.edit({.kind = EditKind::reset,
               .level = level,
               .seed = seed != nullptr ? *seed : next_seed(self.state().game().seed)});
  });
}

fps_status fps_world_reseed(fps_world* world, uint64_t seed, fps_error* error) {
  return guarded(error, [&] { world_of(world).edit({.kind = EditKind::reseed, .seed = seed}); });
}

uint64_t fps_world_hash(const fps_world* world) {
  return world != nullptr ? hash_state(world->world.state()) : 0;
}

fps_status fps_world_snapshot(const fps_world* world, fps_snapshot** out, fps_error* error) {
  return guarded(error, [&] {
    hand_out(out,
             [&] { return Snapshot(world_of(world).scenario(), world_of(world).state().data()); });
  });
}

fps_status fps_world_restore(fps_world* world, const fps_snapshot* snapshot, fps_error* error) {
  return guarded(error, [&] { world_of(world).restore(snapshot_of(snapshot)); });
}

fps_status fps_world_snapshot_into(const fps_world* world, void* memory, size_t size,
                                   fps_error* error) {
  return guarded(error, [&] {
    const World& self = world_of(world);
    write_raw_snapshot(*self.scenario(), self.state().data(),
                       {&required(static_cast<std::byte*>(memory), "memory"), size});
  });
}

fps_status fps_world_restore_from(fps_world* world, const void* memory, size_t size,
                                  fps_error* error) {
  return guarded(error, [&] {
    World& self = world_of(world);
    self.restore(state_in_raw_snapshot(
        *self.scenario(), {&required(static_cast<const std::byte*>(memory), "memory"), size}));
  });
}

fps_status fps_snapshot_to_bytes(const fps_snapshot* snapshot, fps_bytes** out, fps_error* error) {
  return guarded(error, [&] { hand_out(out, [&] { return snapshot_of(snapshot).encode(); }); });
}

fps_status fps_snapshot_from_bytes(const void* data, size_t size, fps_snapshot** out,
                                   fps_error* error) {
  return guarded(error, [&] {
    hand_out(out, [&] {
      return Snapshot::decode({&required(static_cast<const char*>(data), "data"), size});
    });
  });
}

uint32_t fps_snapshot_tick(const fps_snapshot* snapshot) {
  return snapshot != nullptr ? snapshot->snapshot.tick() : 0;
}

void fps_snapshot_destroy(fps_snapshot* snapshot) { delete snapshot; }

fps_status fps_world_record(fps_world* world, const char* path, uint32_t flags, fps_error* error) {
  return guarded(
      error, [&] { world_of(world).record(required_text(path, "path"), records_track(flags)); });
}

fps_status fps_world_stop_recording(fps_world* world, fps_error* error) {
  return guarded(error, [&] { world_of(world).stop_recording(); });
}
