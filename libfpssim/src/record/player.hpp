// Applies what a replay recorded to a state of its own.
#pragma once

#include <algorithm>

#include "record/segment.hpp"
#include "record/state_codec.hpp"
#include "record/state_hash.hpp"
#include "sim/tick.hpp"

namespace fpssim {

template <class Item>
std::span<const Item> items_at(const std::vector<Item>& items, uint32_t frame) {
  const auto before = [&](uint32_t limit) {
    return std::partition_point(items.begin(), items.end(),
                                [&](const Item& item) { return item.frame < limit; });
  };
  return {before(frame), before(frame + 1)};
}

class Player {
 public:
  Player(const Model& model, std::vector<std::byte> state)
      : model_(model), state_(std::move(state)), scratch_(model) {}

  Sim sim() { return {model_, state_.data(), scratch_}; }
  uint64_t hash() { return hash_state(State(model_.layout, state_.data())); }
  std::vector<std::byte> take_state() { return std::move(state_); }

  void apply(const Edit& edit) {
    if (edit.kind == EditKind::load_state) {
      state_ = decode_state(Record::decode(edit.value), model_);
    } else {
      apply_edit(sim(), edit);
    }
  }

  void apply_edits(const Segment& segment, uint32_t frame) {
    for (const RecordedEdit& recorded : items_at(segment.edits, frame)) apply(recorded.edit);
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
    if (is_playing(now.game())) tick(now, drives_);
  }

 private:
  const Model& model_;
  std::vector<std::byte> state_;
  Scratch scratch_;
  std::vector<Drive> drives_;
};

}  // namespace fpssim
