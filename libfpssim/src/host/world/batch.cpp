
#include "host/world/batch.hpp"

#include <algorithm>

#include "compiler/support/error.hpp"
#include "host/edit/lookup.hpp"
#include "host/edit/refusals.hpp"
#include "host/world/input_checks.hpp"
#include "runtime/sim/tick.hpp"

namespace fpssim {
namespace {

constexpr uint32_t max_worlds = 1U << 24U;
constexpr uint32_t max_threads = 1024;

uint32_t checked_size(uint32_t worlds) {
  if (worlds == 0 || worlds > max_worlds)
    throw Error("a batch has from 1 to " + std::to_string(max_worlds) + " worlds");
  return worlds;
}

// Where size_t has 32 bits, the product may not fit.
size_t block_bytes(size_t state_bytes, uint32_t worlds) {
  if (state_bytes > SIZE_MAX / 2 / worlds) throw std::bad_alloc();
  return state_bytes * worlds;
}

uint32_t thread_count(uint32_t wanted, uint32_t worlds) {
  if (wanted > max_threads)
    throw Error("a batch has at most " + std::to_string(max_threads) + " threads");
  return wanted != 0 ? wanted : std::min(default_thread_count(), worlds);
}

}  // namespace

Input BatchInputs::at(size_t index) const {
  Input input{};
  std::memcpy(&input, inputs + index * stride, std::min(stride, sizeof input));
  return input;
}

Batch::Batch(ScenarioPtr scenario, uint32_t worlds, const fps_batch_options& options)
    : scenario_(std::move(scenario)),
      size_(checked_size(worlds)),
      block_(block_bytes(scenario_->layout.bytes, worlds), options.allocator),
      events_((options.flags & FPS_BATCH_NO_EVENTS) != 0 ? 0 : worlds),
      recordings_(worlds),
      told_(worlds),
      level_slots_(scenario_->is_endless ? worlds : 0, LevelSlot(*scenario_)),
      pool_(thread_count(options.threads, worlds)) {
  while (workers_.size() < threads())
    workers_.push_back(std::make_unique<Worker>(*scenario_, options.allocator));
  const size_t event_room = sim(0, 0).output.events.capacity();
  for (std::vector<Event>& events : events_) events.reserve(event_room);
  for (uint32_t world = 0; world < size_; ++world)
    start_or_throw(sim(0, world), seed_of_world(options.seed, world), FPS_ANY_LEVEL);
}

Batch::~Batch() { stop_recordings(); }

void Batch::check_world(uint32_t world) const {
  if (world >= size_)
    throw Error("there is no world " + std::to_string(world) + " in a batch of " +
                std::to_string(size_));
}

void Batch::record(uint32_t world, const std::string& path, bool has_track) {
  check_world(world);
  recordings_[world].start(sim(0, world), path, has_track);
  has_recorded_ = true;
}

void Batch::stop_recording(uint32_t world) {
  check_world(world);
  recordings_[world].stop(sim(0, world));
  recordings_[world].report_failure();
}

void Batch::stop_recordings() {
  for (uint32_t world = 0; world < size_; ++world) {
    if (is_recording(world)) recordings_[world].stop(sim(0, world));
  }
}

void Batch::report_failures(uint32_t first, uint32_t end) {
  if (!has_recorded_) return;
  std::vector<std::exception_ptr> failures;
  for (uint32_t world = first; world < end; ++world) {
    if (recordings_[world].has_failed()) failures.push_back(recordings_[world].take_failure());
  }
  if (failures.empty()) return;
  const std::string preface = std::to_string(failures.size()) + " recordings failed; the first";
  with_error_context(failures.size() > 1 ? preface : "", Fault::replay,
                     [&] { std::rethrow_exception(failures[0]); });
}

void Batch::close() {
  pool_.rest();
  stop_recordings();
  report_failures(0, size_);
}

std::span<const Event> Batch::events(uint32_t world) const {
  if (events_.empty()) throw Error("this batch keeps no events");
  return events_[world];
}

void Batch::forget_events(uint32_t world) {
  if (!events_.empty()) events_[world].clear();
}

// The worlds outgrow the cache, and a tick's reads are too scattered for the processor to foresee.
// It drops much of a long burst, so they come in halves, before and after the previous world's
// turn. Unless this is inlined, GCC takes it to have no effect and drops the call.
[[gnu::always_inline]] inline void Batch::prefetch(uint32_t world, size_t half) const {
  if (world >= size_) return;
  constexpr size_t line = StateLayout::alignment;
  const std::byte* data = state(world).data();
  const size_t lines = std::min<size_t>(scenario_->layout.bytes / line, 64);
  for (size_t i = half * lines / 2; i < (half + 1) * lines / 2; ++i)
    __builtin_prefetch(data + i * line, 1);
}

void Batch::check_inputs(const BatchInputs& inputs, uint32_t first, uint32_t end) const {
  const size_t players = scenario_->capacity.players;
  size_t index = first * players;
  try {
    for (; inputs.inputs != nullptr && index < end * players; ++index) {
      if (inputs.is_given(index)) check_input(*scenario_, inputs.at(index));
    }
  } catch (const Error& error) {
    throw Error("world " + std::to_string(index / players) + ", player " +
                std::to_string(index % players) + ": " + error.what());
  }
}

void Batch::step_world(uint32_t worker, uint32_t world, const BatchInputs& inputs, uint32_t ticks) {
  prefetch(world + 1, 0);
  const Sim now = sim(worker, world);
  const auto players = static_cast<uint32_t>(scenario_->capacity.players);
  std::vector<ActorInput>& given = workers_[worker]->given;
  given.clear();
  for (uint32_t slot = 0;
       inputs.inputs != nullptr && slot < now.slot_count() && given.size() < players; ++slot) {
    const uint32_t seat = now.actor(slot).seat;
    const size_t index = size_t{world} * players + seat - 1;
    if (seat != 0 && seat <= players && inputs.is_given(index))
      given.push_back({slot, inputs.at(index)});
  }
  forget_events(world);
  for (uint32_t i = 0; i < ticks && is_playing(now.game()); ++i) {
    tick(now, given);
    after_tick(now, world);
    if (!is_playing(now.game())) recordings_[world].stop(now);
  }
}

void Batch::after_tick(const Sim& sim, uint32_t world) {
  prefetch(world + 1, 1);
  recordings_[world].add_tick(sim);
  if (events_.empty()) return;
  for (const Event& event : sim.output.events) events_[world].emplace_back(event).world = world;
}

void Batch::restart(const Sim& sim, uint32_t world, const Edit& edit) {
  recordings_[world].end_at(sim, [&] { apply_edit(sim, edit); });
  told_[world] = {};
}

void Batch::step(const TaskStep& task_step) {
  check_actions(task_step, size_);
  pool_.for_each_range(size_, [&](uint32_t worker, uint32_t first, uint32_t end) {
    for (uint32_t world = first; world < end; ++world) {
      prefetch(world + 1, 0);
      const Sim now = sim(worker, world);
      const auto note_tick = [&] {
        after_tick(now, world);
        if (is_recording(world) && task_step.is_over(now)) recordings_[world].stop(now);
      };
      forget_events(world);
      task_step.run(now, world, told_[world], note_tick,
                    [&] { restart(now, world, next_episode(now, task_step.task())); });
    }
  });
  report_failures(0, size_);
}

void Batch::step(const BatchInputs& inputs, uint32_t ticks) {
  check_inputs(inputs, 0, size_);
  pool_.for_each_range(size_, [&](uint32_t worker, uint32_t first, uint32_t end) {
    for (uint32_t world = first; world < end; ++world) step_world(worker, world, inputs, ticks);
  });
  report_failures(0, size_);
}

void Batch::step_range(uint32_t worker, uint32_t first, uint32_t count, const BatchInputs& inputs,
                       uint32_t ticks) {
  if (worker >= threads())
    throw Error("the batch has only " + std::to_string(threads()) + " workers");
  if (first > size_ || count > size_ - first)
    throw Error("the range goes past the batch's " + std::to_string(size_) + " worlds");
  check_inputs(inputs, first, first + count);
  for (uint32_t world = first; world < first + count; ++world)
    step_world(worker, world, inputs, ticks);
  report_failures(first, first + count);
}

void Batch::reset(const TaskSpec& task, const uint8_t* mask, const uint64_t* seeds,
                  const int32_t* levels) {
  const auto chosen = [&](uint32_t world) { return mask == nullptr || mask[world] != 0; };
  for (uint32_t world = 0; levels != nullptr && world < size_; ++world) {
    if (chosen(world)) check_level(*scenario_, levels[world]);
  }
  for_each([&](uint32_t world, const Sim& now) {
    if (!chosen(world)) return;
    Edit edit = next_episode(now, task);
    if (levels != nullptr) edit.level = levels[world];
    if (seeds != nullptr) edit.seed = seeds[world];
    restart(now, world, edit);
    forget_events(world);
  });
  report_failures(0, size_);
}

void Batch::edit(const Edit& edit, const uint8_t* mask) {
  std::vector<std::byte> trial(scenario_->layout.bytes);
  for (uint32_t world = 0; world < size_; ++world) {
    if (mask != nullptr && mask[world] == 0) continue;
    std::copy_n(state(world).data(), trial.size(), trial.data());
    try {
      apply_edit(workers_[0]->workspace.load(trial.data(), level_slot(world)), edit);
    } catch (const Error& error) {
      throw Error("world " + std::to_string(world) + ": " + error.what(), error.fault());
    }
  }
  for_each([&](uint32_t world, const Sim& now) {
    if (mask != nullptr && mask[world] == 0) return;
    apply_edit(now, edit);
    told_[world].is_edited = true;
    recordings_[world].add_edit(now, edit);
  });
  report_failures(0, size_);
}

void Batch::reseed(const uint8_t* mask, const uint64_t* seeds) {
  for_each([&](uint32_t world, const Sim& now) {
    if (mask != nullptr && mask[world] == 0) return;
    const Edit edit{.kind = EditKind::reseed, .seed = seeds[world]};
    apply_edit(now, edit);
    recordings_[world].add_edit(now, edit);
  });
  report_failures(0, size_);
}

void Batch::restore(std::span<const Snapshot* const> snapshots) {
  // All are read first, since any may be refused.
  struct Saved {
    std::vector<std::byte> decoded;
    const std::byte* state = nullptr;
  };
  std::map<const Snapshot*, Saved> saved;
  for (const Snapshot* snapshot : snapshots) {
    if (snapshot == nullptr || saved.contains(snapshot)) continue;
    Saved& own = saved[snapshot];
    own.state = snapshot->state_for(*scenario_, own.decoded);
  }
  for (uint32_t world = 0; world < size_; ++world) {
    if (snapshots[world] == nullptr) continue;
    const Sim now = sim(0, world);
    recordings_[world].end_at(now, [&] {
      state(world).copy_from(saved.at(snapshots[world]).state);
      load_scratch(now);
    });
    told_[world] = {};
    forget_events(world);
  }
  report_failures(0, size_);
}

}  // namespace fpssim
