#include "host/api/handles.hpp"
#include "host/record/state/state_hash.hpp"
#include "runtime/sense/views.hpp"

using namespace fpssim;

namespace {

BatchInputs read_inputs(const fps_input* inputs, size_t stride, const uint8_t* control) {
  if (inputs != nullptr) check_stride(stride, "stride");
  return {reinterpret_cast<const std::byte*>(inputs), stride, control};
}

}  // namespace

uint64_t fps_batch_seed(uint64_t seed, uint32_t world) { return seed_of_world(seed, world); }

fps_status fps_batch_create(const fps_scenario* scenario, uint32_t worlds,
                            const fps_batch_options* options, size_t size, fps_batch** out,
                            fps_error* error) {
  return guarded(error, [&] {
    hand_out(out, [&] {
      const fps_batch_options given = read_options(options, size);
      if ((given.flags & ~FPS_BATCH_NO_EVENTS) != 0) throw Error("unknown batch flags");
      return Batch(scenario_of(scenario), worlds, given);
    });
  });
}

void fps_batch_destroy(fps_batch* batch) { delete batch; }
uint32_t fps_batch_worlds(const fps_batch* batch) {
  return batch != nullptr ? batch->batch.size() : 0;
}
uint32_t fps_batch_threads(const fps_batch* batch) {
  return batch != nullptr ? batch->batch.threads() : 0;
}

fps_status fps_batch_step(fps_batch* batch, const fps_input* inputs, size_t stride,
                          const uint8_t* control, uint32_t ticks, fps_error* error) {
  return guarded(error, [&] { batch_of(batch).step(read_inputs(inputs, stride, control), ticks); });
}

fps_status fps_batch_step_range(fps_batch* batch, uint32_t worker, uint32_t first, uint32_t count,
                                const fps_input* inputs, size_t stride, const uint8_t* control,
                                uint32_t ticks, fps_error* error) {
  return guarded(error, [&] {
    batch_of(batch).step_range(worker, first, count, read_inputs(inputs, stride, control), ticks);
  });
}

fps_status fps_batch_reset(fps_batch* batch, const uint8_t* mask, const uint64_t* seeds,
                           const int32_t* levels, fps_error* error) {
  return guarded(error, [&] {
    Batch& self = batch_of(batch);
    self.reset(self.scenario()->task, mask, seeds, levels);
  });
}

fps_status fps_batch_run(fps_batch* batch, const char* statement, const uint8_t* mask,
                         fps_error* error) {
  return guarded(error, [&] {
    batch_of(batch).edit(
        {.kind = EditKind::statement, .value = required_text(statement, "statement")}, mask);
  });
}

fps_status fps_batch_restore(fps_batch* batch, const fps_snapshot* snapshot, const uint8_t* mask,
                             fps_error* error) {
  return guarded(error, [&] {
    Batch& self = batch_of(batch);
    std::vector<const Snapshot*> each(self.size(), &snapshot_of(snapshot));
    for (size_t world = 0; mask != nullptr && world < each.size(); ++world) {
      if (mask[world] == 0) each[world] = nullptr;
    }
    self.restore(each);
  });
}

fps_status fps_batch_restore_each(fps_batch* batch, const fps_snapshot* const* snapshots,
                                  fps_error* error) {
  return guarded(error, [&] {
    Batch& self = batch_of(batch);
    std::vector<const Snapshot*> each;
    for (const fps_snapshot* own : std::span(&required(snapshots, "snapshots"), self.size()))
      each.push_back(own != nullptr ? &own->snapshot : nullptr);
    self.restore(each);
  });
}

fps_status fps_batch_snapshot(const fps_batch* batch, uint32_t index, fps_snapshot** out,
                              fps_error* error) {
  return guarded(error, [&] {
    hand_out(out, [&] {
      const Batch& self = batch_of(batch);
      self.check_world(index);
      return Snapshot(self.scenario(), self.state(index).data());
    });
  });
}

fps_status fps_batch_reseed(fps_batch* batch, const uint8_t* mask, const uint64_t* seeds,
                            fps_error* error) {
  return guarded(error, [&] { batch_of(batch).reseed(mask, &required(seeds, "seeds")); });
}

fps_status fps_batch_hashes(const fps_batch* batch, uint64_t* out, fps_error* error) {
  return guarded(error, [&] {
    required(out, "out");
    batch_of(batch).for_each(
        [&](uint32_t world, const Sim& sim) { out[world] = hash_state(sim.state); });
  });
}

fps_status fps_batch_get_info(const fps_batch* batch, fps_world_info* out, size_t stride,
                              fps_error* error) {
  return guarded(error, [&] {
    const Batch& self = batch_of(batch);
    const Output table(out, stride, self.size());
    for (uint32_t world = 0; world < self.size(); ++world) {
      fps_world_info info = view_game(*self.scenario(), self.state(world));
      info.recording = self.is_recording(world) ? 1 : 0;
      table.set(world, info);
    }
  });
}

fps_status fps_batch_actors(const fps_batch* batch, fps_actor* out, size_t stride,
                            fps_error* error) {
  return guarded(error, [&] {
    const Batch& self = batch_of(batch);
    const size_t slots = self.scenario()->capacity.actors;
    const Output table(out, stride, self.size() * slots);
    self.for_each([&](uint32_t world, const Sim& sim) {
      for (uint32_t slot = 0; slot < slots; ++slot)
        table.set(world * slots + slot, view_actor(sim, slot));
    });
  });
}

fps_status fps_batch_events(const fps_batch* batch, fps_event* out, size_t stride, size_t capacity,
                            size_t* count, fps_error* error) {
  return guarded(error, [&] {
    const Batch& self = batch_of(batch);
    ListOutput list(out, stride, capacity, count);
    for (uint32_t world = 0; world < self.size(); ++world) {
      list.add_all(self.events(world));
    }
  });
}

fps_status fps_batch_world(const fps_batch* batch, uint32_t index, fps_world** out,
                           fps_error* error) {
  return guarded(error, [&] {
    required(out, "out") = nullptr;
    const Batch& self = batch_of(batch);
    hand_out_world(out, self.allocator(), [&] {
      self.check_world(index);
      return World(self.scenario(), self.state(index).data(), self.allocator());
    });
  });
}

fps_status fps_batch_record(fps_batch* batch, uint32_t index, const char* path, uint32_t flags,
                            fps_error* error) {
  return guarded(error, [&] {
    batch_of(batch).record(index, required_text(path, "path"), records_track(flags));
  });
}

fps_status fps_batch_stop_recording(fps_batch* batch, uint32_t index, fps_error* error) {
  return guarded(error, [&] { batch_of(batch).stop_recording(index); });
}

fps_status fps_batch_close(fps_batch* batch, fps_error* error) {
  return guarded(error, [&] { batch_of(batch).close(); });
}
