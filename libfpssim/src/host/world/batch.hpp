// Many worlds of one scenario, in one block, stepped on a thread pool.
#pragma once

#include "host/edit/workspace.hpp"
#include "host/memory/state_block.hpp"
#include "host/record/state/snapshot.hpp"
#include "host/world/recording.hpp"
#include "host/world/thread_pool.hpp"
#include "runtime/task/episode.hpp"

namespace fpssim {

// The caller's worlds x players arrays.
struct BatchInputs {
  const std::byte* inputs = nullptr;
  size_t stride = 0;
  const uint8_t* control = nullptr;

  bool is_given(size_t index) const {
    return inputs != nullptr && (control == nullptr || control[index] != 0);
  }
  Input at(size_t index) const;
};

// The seed that one seed for a whole batch gives that world.
constexpr uint64_t seed_of_world(uint64_t seed, uint32_t world) {
  return world == 0 ? seed : combine(scramble(~seed), world);
}

class Batch {
 public:
  Batch(ScenarioPtr scenario, uint32_t worlds, const fps_batch_options& options);
  ~Batch();

  const ScenarioPtr& scenario() const { return scenario_; }
  const fps_allocator& allocator() const { return block_.allocator(); }
  uint32_t size() const { return size_; }
  uint32_t threads() const { return pool_.threads(); }
  State state(uint32_t world) const {
    return {scenario_->layout, block_.data() + world * scenario_->layout.bytes};
  }
  std::span<const Event> events(uint32_t world) const;

  // If a recording fails, these throw only once they have done their work on every world.
  void step(const BatchInputs& inputs, uint32_t ticks);
  void step_range(uint32_t worker, uint32_t first, uint32_t count, const BatchInputs& inputs,
                  uint32_t ticks);
  void step(const TaskStep& task_step);
  void reset(const TaskSpec& task, const uint8_t* mask, const uint64_t* seeds,
             const int32_t* levels);
  // Takes one for each world, or null for a world that stays as it is.
  void restore(std::span<const Snapshot* const> snapshots);
  void reseed(const uint8_t* mask, const uint64_t* seeds);
  // If any world refuses it, none is changed.
  void edit(const Edit& edit, const uint8_t* mask);

  void check_world(uint32_t world) const;
  // Until the world's game or episode is over, or it is reset or restored.
  void record(uint32_t world, const std::string& path, bool has_track);
  void stop_recording(uint32_t world);
  void close();
  bool is_recording(uint32_t world) const { return recordings_[world].is_on(); }

  // Calls visit(world, sim) for every world, on the pool.
  template <class Visit>
  void for_each(const Visit& visit) const {
    pool_.for_each_range(size_, [&](uint32_t worker, uint32_t first, uint32_t end) {
      for (uint32_t world = first; world < end; ++world) visit(world, sim(worker, world));
    });
  }

 private:
  struct Worker {
    Worker(const Scenario& scenario, const fps_allocator& allocator)
        : workspace(scenario, allocator) {
      given.reserve(scenario.capacity.actors);
    }
    Workspace workspace;
    std::vector<ActorInput> given;
  };

  Sim sim(uint32_t worker, uint32_t world) const {
    return workers_[worker]->workspace.load(state(world).data(), level_slot(world));
  }
  LevelSlot* level_slot(uint32_t world) const {
    return level_slots_.empty() ? nullptr : &level_slots_[world];
  }
  void prefetch(uint32_t world, size_t half) const;
  void check_inputs(const BatchInputs& inputs, uint32_t first, uint32_t end) const;
  void step_world(uint32_t worker, uint32_t world, const BatchInputs& inputs, uint32_t ticks);
  void after_tick(const Sim& sim, uint32_t world);
  void restart(const Sim& sim, uint32_t world, const Edit& edit);
  void forget_events(uint32_t world);
  void stop_recordings();
  void report_failures(uint32_t first, uint32_t end);

  ScenarioPtr scenario_;
  uint32_t size_;
  StateBlock block_;
  std::vector<std::vector<Event>> events_;  // by world; empty if none are kept
  std::vector<Recording> recordings_;
  std::vector<Told> told_;
  mutable std::vector<LevelSlot> level_slots_;  // by world, if the levels are endless
  bool has_recorded_ = false;
  std::vector<std::unique_ptr<Worker>> workers_;
  mutable ThreadPool pool_;
};

}  // namespace fpssim
