// One world, with its edits and its recorder.
#pragma once

#include "record/recorder.hpp"
#include "record/snapshot.hpp"
#include "sim/inputs.hpp"
#include "sim/state_block.hpp"

namespace fpssim {

class World {
 public:
  World(ModelPtr model, uint64_t seed, const fps_allocator& allocator);
  World(ModelPtr model, const std::byte* state, const fps_allocator& allocator);
  ~World();

  const ModelPtr& model() const { return model_; }
  const fps_allocator& allocator() const { return block_.allocator(); }
  State state() const { return {model_->layout, block_.data()}; }
  Sim sim() const { return {*model_, block_.data(), scratch_}; }

  // Inputs for the next step are gathered first, so that a bad one changes nothing.
  void clear_drives() { drives_.clear(); }
  void drive_actor(const Sim& sim, uint32_t id, const Input& input);
  void drive_player(const Sim& sim, uint32_t player, const Input& input);
  void step(uint32_t ticks);
  std::span<const Event> events() const { return events_; }

  // Returns the id of the actor concerned.
  uint32_t edit(const Edit& edit);
  void restore(const Snapshot& snapshot);

  bool is_recording() const { return recorder_ != nullptr; }
  void record(const std::string& path, bool has_track);
  void stop_recording();

 private:
  World(ModelPtr model, const fps_allocator& allocator);
  void drive_slot(uint32_t slot, const Input& input);
  // A failure to write ends the recording.
  template <class Write>
  void with_recorder(Write write);

  ModelPtr model_;
  StateBlock block_;
  mutable Scratch scratch_;
  std::vector<Drive> drives_;
  std::vector<Event> events_;
  std::unique_ptr<Recorder> recorder_;
};

}  // namespace fpssim
