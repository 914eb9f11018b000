
#include "host/record/cursor.hpp"

#include <utility>

#include "host/record/comparison.hpp"
#include "host/record/state/state_codec.hpp"

namespace fpssim {

Sim Cursor::seek(uint32_t frame, LastEdits last_edits) {
  const bool is_end = frame == replay_.info().ticks && last_edits == LastEdits::apply;
  if (const std::optional<Record>& last = replay_.final_state(); last && is_end) return load(*last);
  if (replay_.segment_count() == 0) return load(replay_.start());
  go_to(frame);
  if (last_edits == LastEdits::apply) {
    runner_->apply_edits(segment_, frame - segment_.first_frame);
  } else {
    frame_ = frame;
  }
  return runner_->sim();
}

Sim Cursor::load(const Record& state) {
  frame_.reset();
  const Scenario& scenario = *replay_.scenario();
  return runner_.emplace(scenario, decode_state(state, scenario)).sim();
}

void Cursor::go_to(uint32_t frame) {
  std::optional<uint32_t> at = std::exchange(frame_, std::nullopt);
  if (!at || *at > frame || frame - segment_.first_frame >= segment_.frames()) {
    segment_ = replay_.segment(replay_.segment_of(frame));
    verdict_.reset();
    load(segment_.keyframe);
    at = segment_.first_frame;
  }
  if (*at == frame) return;
  if (!replay_.has_todays_hashes()) require_as_recorded(frame);
  try {
    for (; *at < frame; ++*at) runner_->play(segment_, *at - segment_.first_frame);
  } catch (const Error&) {
    require_as_recorded(frame);
    throw;
  }
  if (runner_->hash() != segment_.hashes[frame - 1 - segment_.first_frame])
    require_as_recorded(frame);
}

void Cursor::require_as_recorded(uint32_t frame) {
  if (!verdict_) verdict_ = verify_segment(replay_, replay_.segment_of(segment_.first_frame));
  if (!verdict_->ok && frame >= verdict_->first_bad_tick)
    refuse_to_play(verdict_->first_bad_tick, verdict_->difference.message);
}

}  // namespace fpssim
