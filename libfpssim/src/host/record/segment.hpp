// One chunk of a replay: a keyframe, and the ticks and edits that follow it.
#pragma once

#include <algorithm>
#include <map>

#include "compiler/support/record.hpp"
#include "host/edit/edit.hpp"

namespace fpssim {

// Frames count the recording's ticks, from 0 at the start of their segment.
struct RecordedInput {
  uint32_t frame;
  uint32_t actor;
  uint32_t seat;
  uint32_t given;  // by the caller, so a playback must give it too
  Input input;
};

struct RecordedEdit {
  uint32_t frame;  // it comes before this frame's tick
  Edit edit;
  bool refused = false;  // it had no effect, and a playback goes on if it is refused again
};

struct Segment {
  uint32_t first_frame = 0;
  Record keyframe;
  std::vector<uint64_t> hashes;  // after each tick
  std::vector<RecordedEdit> edits;
  std::vector<RecordedInput> inputs;  // the players', and any other that was given
  std::vector<uint32_t> event_counts;
  std::vector<Event> events;
  std::vector<Pose> poses;                // a row of slots after each tick
  std::map<uint32_t, std::string> names;  // of spawned actors
  // By number, of those in its events that the scenario never mentions.
  std::map<uint32_t, std::string> signal_names;

  uint32_t frames() const { return static_cast<uint32_t>(hashes.size()); }
  size_t approximate_bytes() const;
  // Forgets everything after that frame's tick began, its edits included.
  void cut_at(uint32_t frame);
};

// Those of the tick that has just been played.
void append_inputs(std::vector<RecordedInput>& inputs, const SimView& sim, const TickOutput& output,
                   uint32_t frame = 0);

template <class Item>
std::span<const Item> items_at(const std::vector<Item>& items, uint32_t frame) {
  return {std::ranges::lower_bound(items, frame, {}, &Item::frame),
          std::ranges::upper_bound(items, frame, {}, &Item::frame)};
}

Record to_record(const Segment& segment);
// Checks that its lists agree with each other.
Segment read_segment(const Record& record, uint32_t slots, bool has_track);

// One for each slot.
std::vector<Pose> view_poses(const SimView& sim);

}  // namespace fpssim
