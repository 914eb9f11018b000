#pragma once

#include "compiler/geometry/axes.hpp"
#include "compiler/support/text.hpp"
#include "host/api/boundary.hpp"
#include "host/record/cursor.hpp"
#include "host/record/verify.hpp"
#include "host/world/batch.hpp"
#include "host/world/world.hpp"

struct fps_scenario {
  fpssim::ScenarioPtr compiled;
};

struct fps_task {
  fpssim::ScenarioPtr scenario;
  fpssim::TaskSpec spec;
  fpssim::Storage storage;  // of what the spec has that the scenario's own task has not
};

struct fps_world {
  fpssim::World world;
};

struct fps_snapshot {
  fpssim::Snapshot snapshot;
};

struct fps_replay {
  std::shared_ptr<const fpssim::Replay> replay;
  fpssim::Progress::Listener listener = [](const char*, double) { return true; };
};

struct fps_playback {
  std::shared_ptr<const fpssim::Replay> replay;
  fpssim::Cursor cursor{*replay};
};

struct fps_batch {
  fpssim::Batch batch;
};

namespace fpssim {

inline const ScenarioPtr& scenario_of(const fps_scenario* handle) {
  return required(handle, "scenario").compiled;
}
inline World& world_of(fps_world* handle) { return required(handle, "world").world; }
inline const World& world_of(const fps_world* handle) { return required(handle, "world").world; }
// As `hand_out`, for a world that make() gives, which is itself kept in the allocator's memory.
template <class Make>
void hand_out_world(fps_world** out, const fps_allocator& allocator, Make&& make) {
  fps_world*& result = required(out, "out") = nullptr;
  const auto release = [&](fps_world* memory) {
    HostAllocator<fps_world>(allocator).deallocate(memory, 1);
  };
  std::unique_ptr<fps_world, decltype(release)> memory(
      HostAllocator<fps_world>(allocator).allocate(1), release);
  new (memory.get()) fps_world{make()};
  result = memory.release();
}

inline const Snapshot& snapshot_of(const fps_snapshot* handle) {
  return required(handle, "snapshot").snapshot;
}
inline Batch& batch_of(fps_batch* handle) { return required(handle, "batch").batch; }
inline const Batch& batch_of(const fps_batch* handle) { return required(handle, "batch").batch; }
inline const Replay& replay_of(const fps_replay* handle) {
  return *required(handle, "replay").replay;
}

template <class Work>
decltype(auto) reading(const Replay& replay, Work&& work) {
  return with_error_context(printable(replay.path()), Fault::replay, work);
}

inline const ScenarioPtr& scenario_of(const Replay& replay) {
  return reading(replay, [&]() -> const ScenarioPtr& { return replay.scenario(); });
}

// Calls drive(index, input) for each of the caller's inputs.
template <class ActorInput>
void for_each_input(const fps_input* inputs, size_t stride, size_t count, ActorInput drive) {
  if (count == 0) return;
  required(inputs, "inputs");
  check_stride(stride, "stride");
  for (size_t i = 0; i < count; ++i)
    drive(static_cast<uint32_t>(i), read_struct(inputs, stride, i));
}

fps_verification view_verdict(const Verdict& verdict);

inline uint32_t checked_axes(uint32_t axes) {
  if (axes >= axes_count) throw Error("unknown axes " + std::to_string(axes));
  return axes;
}

inline bool records_track(uint32_t flags) {
  if ((flags & ~FPS_RECORD_NO_TRACK) != 0) throw Error("unknown recording flags");
  return (flags & FPS_RECORD_NO_TRACK) == 0;
}

}  // namespace fpssim
