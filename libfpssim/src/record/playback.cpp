#include "record/playback.hpp"

#include "io/error.hpp"
#include "record/player.hpp"

namespace fpssim {
namespace {

// A changed scenario starts from its own reset, so that a changed start is noticed too.
std::vector<std::byte> starting_state(const Replay& replay, const Model& model) {
  const Record& header = replay.header();
  if (&model == replay.model().get() || header.value<uint8_t>("starts_at_reset") == 0)
    return replay.start_state(model);
  Player player(model, std::vector<std::byte>(model.layout.bytes));
  apply_edit(player.sim(), {.kind = EditKind::reset,
                            .level = header.value<int32_t>("reset_level"),
                            .seed = header.value<uint64_t>("reset_seed")});
  return player.take_state();
}

enum class LastEdits : bool { skip, apply };

std::vector<std::byte> seek(const Replay& replay, uint32_t frame, LastEdits last_edits) {
  const Model& model = *replay.model();
  if (replay.segment_count() == 0) return replay.start_state(model);
  const Segment segment = replay.segment(replay.segment_of(frame));
  Player player(model, decode_state(segment.keyframe, model));
  const uint32_t end = frame - segment.first_frame;
  for (uint32_t i = 0; i < end; ++i) player.play(segment, i);
  if (last_edits == LastEdits::apply) player.apply_edits(segment, end);
  return player.take_state();
}

class Verifier {
 public:
  explicit Verifier(const Replay& replay) : replay_(replay) {}

  Verdict run(const Model& model) {
    try {
      Player player(model, starting_state(replay_, model));
      if (!matches_throughout(player)) return failure(explain(player));
    } catch (const Error& error) {
      return failure(std::string("it cannot be played on: ") + error.what());
    }
    const std::string count = std::to_string(replay_.info().ticks);
    return {true, 0,
            replay_.info().cut_short != 0 ? "the file is cut short; its " + count + " ticks match"
                                          : "all " + count + " ticks match"};
  }

 private:
  bool matches_throughout(Player& player) {
    if (player.hash() != replay_.header().value<uint64_t>("start_hash")) return false;
    for (size_t number = 0; number < replay_.segment_count(); ++number) {
      const Segment segment = replay_.segment(number);
      for (uint32_t frame = 0; frame < segment.frames(); ++frame) {
        ++frame_;
        player.play(segment, frame);
        if (player.hash() != segment.hashes[frame]) return false;
      }
      player.apply_edits(segment, segment.frames());
    }
    return replay_.info().cut_short != 0 || player.hash() == replay_.info().final_hash;
  }

  // The recorded state is simulated from the last keyframe, with the replay's own scenario.
  std::string explain(Player& player) const {
    Player recorded(*replay_.model(), seek(replay_, frame_, LastEdits::skip));
    const auto difference = first_difference(recorded.sim(), player.sim());
    return difference.value_or("the state does not have the recorded hash");
  }

  Verdict failure(const std::string& cause) const {
    std::string message = "tick " + std::to_string(frame_) + ": " + cause;
    if (const uint32_t revision = replay_.info().rules_revision; revision != rules_revision) {
      message += " (recorded under rules revision " + std::to_string(revision) +
                 "; this is revision " + std::to_string(rules_revision) + ")";
    }
    return {false, frame_, message};
  }

  const Replay& replay_;
  uint32_t frame_ = 0;
};

}  // namespace

Verdict verify(const Replay& replay, const Model* scenario) {
  return Verifier(replay).run(scenario != nullptr ? *scenario : *replay.model());
}

std::vector<std::byte> state_at(const Replay& replay, uint32_t frame) {
  return seek(replay, frame, frame == replay.info().ticks ? LastEdits::apply : LastEdits::skip);
}

}  // namespace fpssim
