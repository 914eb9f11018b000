// Applies what a replay recorded to a state of its own.
#pragma once

#include <algorithm>

#include "compiler/support/error.hpp"
#include "host/edit/workspace.hpp"
#include "host/record/segment.hpp"
#include "host/record/state/save_game.hpp"
#include "host/record/state/state_hash.hpp"
#include "runtime/sim/tick.hpp"

namespace fpssim {

class ReplayRunner {
 public:
  // `fit` says whether the recorded states are of this very scenario.
  ReplayRunner(const Scenario& scenario, std::vector<std::byte> state, Fit fit = Fit::exact)
      : scenario_(scenario), fit_(fit), state_(std::move(state)), workspace_(scenario) {
    workspace_.load(state_.data());
  }

  Sim sim() { return workspace_.sim(state_.data()); }
  uint64_t hash() { return hash_state(State(scenario_.layout, state_.data())); }
  std::vector<std::byte> take_state() { return std::move(state_); }

  // Throws if it is refused.
  void apply(const Edit& edit) {
    if (edit.kind == EditKind::load_state) {
      state_ = load_state(Record::decode(edit.value), scenario_, fit_);
      workspace_.load(state_.data());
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
    inputs_.clear();
    for (const RecordedInput& recorded : items_at(segment.inputs, frame)) {
      const uint32_t slot = recorded.given != 0 ? now.slot_of(recorded.actor) : no_slot;
      if (slot != no_slot) inputs_.push_back({slot, recorded.input});
    }
    if (is_playing(now.game())) return tick(now, inputs_);
    // After the end of the game, a frame has nobody in it and no events.
    now.output.living.clear();
    now.output.events.clear();
  }

 private:
  const Scenario& scenario_;
  Fit fit_;
  std::vector<std::byte> state_;
  Workspace workspace_;
  std::vector<ActorInput> inputs_;
};

}  // namespace fpssim
