// Applies what a replay recorded to a state of its own.
#pragma once

#include <algorithm>

#include "io/error.hpp"
#include "record/save_game.hpp"
#include "record/segment.hpp"
#include "record/state_codec.hpp"
#include "record/state_hash.hpp"
#include "sim/tick.hpp"

namespace fpssim {

class Player {
 public:
  // `fit` says whether the recorded states are of this very scenario.
  Player(const Model& model, std::vector<std::byte> state, Fit fit = Fit::exact)
      : model_(model), fit_(fit), state_(std::move(state)), scratch_(model) {}

  Sim sim() { return {model_, state_.data(), scratch_}; }
  uint64_t hash() { return hash_state(State(model_.layout, state_.data())); }
  std::vector<std::byte> take_state() { return std::move(state_); }

  // Throws if it is refused.
  void apply(const Edit& edit) {
    if (edit.kind == EditKind::load_state) {
      state_ = load_state(Record::decode(edit.value), model_, fit_);
    } else {
      apply_edit(sim(), edit);
    }
  }

  bool try_to_apply(const Edit& edit) {
    try {
      apply(edit);
      return true;
    } catch (const Error&) {
      return false;
    }
  }

  void apply_edits(const Segment& segment, uint32_t frame) {
    for (const RecordedEdit& recorded : items_at(segment.edits, frame)) {
      if (recorded.refused) {
        try_to_apply(recorded.edit);
      } else {
        apply(recorded.edit);
      }
    }
  }

  void play(const Segment& segment, uint32_t frame) {
    apply_edits(segment, frame);
    play_tick(segment, frame);
  }

  void play_tick(const Segment& segment, uint32_t frame) {
    const Sim now = sim();
    drives_.clear();
    for (const RecordedInput& recorded : items_at(segment.inputs, frame)) {
      const uint32_t slot = recorded.given != 0 ? now.slot_of(recorded.actor) : no_slot;
      if (slot != no_slot) drives_.push_back({slot, recorded.input});
    }
    if (is_playing(now.game())) return tick(now, drives_);
    // After the end of the game, a frame has nobody in it and no events.
    scratch_.living.clear();
    scratch_.events.clear();
  }

 private:
  const Model& model_;
  Fit fit_;
  std::vector<std::byte> state_;
  Scratch scratch_;
  std::vector<Drive> drives_;
};

}  // namespace fpssim
