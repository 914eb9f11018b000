// One world, with its edits and its recorder.
#pragma once

#include "record/snapshot.hpp"
#include "sim/inputs.hpp"
#include "sim/state_block.hpp"
#include "task/episode.hpp"
#include "world/recording.hpp"

namespace fpssim {

class World {
 public:
  World(ModelPtr model, uint64_t seed, const fps_allocator& allocator);
  World(ModelPtr model, const std::byte* state, const fps_allocator& allocator);
  // It has nobody to tell of a failure, after which the file opens as cut short.
  ~World() { recording_.stop(sim()); }

  const ModelPtr& model() const { return model_; }
  const fps_allocator& allocator() const { return block_.allocator(); }
  State state() const { return {model_->layout, block_.data()}; }
  Sim sim() const { return {*model_, block_.data(), scratch_}; }

  // Inputs for the next step are gathered first, so that a bad one changes nothing.
  void clear_drives() { drives_.clear(); }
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

  bool is_recording() const { return recording_.is_on(); }
  void record(const std::string& path, bool has_track) { recording_.start(sim(), path, has_track); }
  void stop_recording();

 private:
  World(ModelPtr model, const fps_allocator& allocator);
  void drive_slot(uint32_t slot, const Input& input);
  void after_tick(const Sim& sim);
  uint32_t apply(const Edit& edit);

  ModelPtr model_;
  StateBlock block_;
  mutable Scratch scratch_;
  std::vector<Drive> drives_;
  std::vector<Event> events_;
  Recording recording_;
};

}  // namespace fpssim
