// One world, with its edits and its recorder.
#pragma once

#include "host/edit/workspace.hpp"
#include "host/memory/state_block.hpp"
#include "host/record/state/snapshot.hpp"
#include "host/world/recording.hpp"
#include "runtime/task/episode.hpp"

namespace fpssim {

class World {
 public:
  World(ScenarioPtr scenario, uint64_t seed, const fps_allocator& allocator);
  World(ScenarioPtr scenario, const std::byte* state, const fps_allocator& allocator);
  // It has nobody to tell of a failure, after which the file opens as cut short.
  ~World() { recording_.stop(sim()); }

  const ScenarioPtr& scenario() const { return scenario_; }
  const fps_allocator& allocator() const { return block_.allocator(); }
  State state() const { return {scenario_->layout, block_.data()}; }
  Sim sim() const { return workspace_.sim(block_.data()); }

  // Inputs for the next step are gathered first, so that a bad one changes nothing.
  void clear_inputs() { inputs_.clear(); }
  void drive_actor(const Sim& sim, uint32_t id, const Input& input);
  void drive_player(const Sim& sim, uint32_t player, const Input& input);
  // If the recording fails, these throw after a whole tick, or a whole step of the task.
  void step(uint32_t ticks);
  void step(const TaskStep& task_step);
  // For a caller with more to do first, who then calls `report_failure`.
  void step_without_report();
  void report_failure() { recording_.report_failure(); }
  std::span<const Event> events() const { return events_; }

  // Returns the id of the actor concerned.
  uint32_t edit(const Edit& edit);
  void restore(const Snapshot& snapshot);
  void restore(const std::byte* saved);
  void restore_without_report(const std::byte* saved);

  // For a client's prediction. The first returns the actor's id.
  uint32_t set_actor_state(std::string_view bytes);
  void step_actor(uint32_t id, const Input& input);

  bool is_recording() const { return recording_.is_on(); }
  void record(const std::string& path, bool has_track) { recording_.start(sim(), path, has_track); }
  void stop_recording();

 private:
  World(ScenarioPtr scenario, const fps_allocator& allocator);
  void drive_slot(uint32_t slot, const Input& input);
  void after_tick(const Sim& sim);
  uint32_t apply(const Edit& edit);
  void refuse_if_recording() const;

  ScenarioPtr scenario_;
  StateBlock block_;
  mutable Workspace workspace_;
  HostVector<ActorInput> inputs_;
  HostVector<Event> events_;
  Recording recording_;
  Told told_;
};

}  // namespace fpssim
