// Holding a game against what a replay stores of it. Hashes serve only within one revision of the
// rules; the track, the inputs and the keyframes serve for ever.
#pragma once

#include "host/record/replay.hpp"

namespace fpssim {

// What is known of one tick. Any part may be empty.
struct TickRecord {
  std::span<const Pose> poses;
  std::span<const RecordedInput> inputs;
  std::span<const std::string> state_names;  // by the numbers in the poses, less one
};

TickRecord tick_record(const Replay& replay, const Segment& segment, uint32_t frame);
std::optional<Difference> tick_difference(const Replay& replay, const TickRecord& expected,
                                          const TickRecord& actual);

// For a simulation that has just played that frame of the segment.
std::optional<Difference> tick_difference(const Replay& replay, const Segment& segment,
                                          uint32_t frame, const Sim& played);
// `stored` is one of the replay's own states.
std::optional<Difference> state_difference(const Replay& replay, const Record& stored,
                                           const Sim& played);

// Empty if the replay is of this revision; otherwise a remark in brackets that names both.
std::string revisions_note(const Replay& replay);
// For calls that give a replay's states: today's rules do not lead to them from that tick on.
[[noreturn]] void refuse_to_play(uint32_t tick, const std::string& cause);

}  // namespace fpssim
