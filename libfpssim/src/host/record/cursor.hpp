// A place in a replay. Going a little way on is cheap, and any other move starts at a keyframe.
#pragma once

#include <optional>

#include "host/record/verify.hpp"

namespace fpssim {

enum class LastEdits : bool { skip, apply };

class Cursor {
 public:
  explicit Cursor(const Replay& replay) : replay_(replay) {}

  // The state as that frame's tick left it, with or without the edits that followed. It lasts until
  // the next call. It is the recorded state, or else the call is refused.
  Sim seek(uint32_t frame, LastEdits last_edits);

 private:
  Sim load(const Record& state);
  void go_to(uint32_t frame);
  void require_as_recorded(uint32_t frame);

  const Replay& replay_;
  std::optional<ReplayRunner> runner_;
  Segment segment_;
  std::optional<Verdict> verdict_;  // on the segment, once it was needed
  std::optional<uint32_t> frame_;   // nothing if the player cannot go on from where it is
};

}  // namespace fpssim
