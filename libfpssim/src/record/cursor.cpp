#include "record/cursor.hpp"

#include <utility>

namespace fpssim {

Sim Cursor::seek(uint32_t frame, LastEdits last_edits) {
  const Model& model = *replay_.model();
  if (replay_.segment_count() == 0) return player_.emplace(model, replay_.start_state(model)).sim();
  std::optional<uint32_t> at = std::exchange(frame_, std::nullopt);
  if (!at || *at > frame || frame - segment_.first_frame >= segment_.frames()) {
    segment_ = replay_.segment(replay_.segment_of(frame));
    player_.emplace(model, decode_state(segment_.keyframe, model));
    at = segment_.first_frame;
  }
  for (; *at < frame; ++*at) player_->play(segment_, *at - segment_.first_frame);
  if (last_edits == LastEdits::apply) {
    player_->apply_edits(segment_, frame - segment_.first_frame);
  } else {
    frame_ = frame;
  }
  return player_->sim();
}

}  // namespace fpssim
