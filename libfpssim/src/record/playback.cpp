#include "record/playback.hpp"

#include "io/error.hpp"
#include "record/cursor.hpp"
#include "record/recorder.hpp"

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

Verdict mismatch(uint32_t frame, Difference difference) {
  difference.message = "tick " + std::to_string(frame) + ": " + difference.message;
  return {false, frame, std::move(difference)};
}

std::string revisions_note(const Replay& replay) {
  const uint32_t revision = replay.info().rules_revision;
  if (revision == rules_revision) return "";
  return " (recorded under rules revision " + std::to_string(revision) + "; this is revision " +
         std::to_string(rules_revision) + ")";
}

// A replay's hash after each tick, read a segment at a time. Frames must not go down.
class HashReader {
 public:
  explicit HashReader(const Replay& replay) : replay_(replay) {}

  uint64_t at(uint32_t frame) {
    if (frame == 0) return replay_.header().value<uint64_t>("start_hash");
    if (frame > segment_.first_frame + segment_.frames())
      segment_ = replay_.segment(replay_.segment_of(frame - 1));
    return segment_.hashes.at(frame - 1 - segment_.first_frame);
  }

 private:
  const Replay& replay_;
  Segment segment_;
};

Difference describe_parting(const Replay& a, const Replay& b, uint32_t frame, LastEdits edits) {
  Cursor first(a);
  Cursor second(b);
  const auto difference = first_difference(first.seek(frame, edits), second.seek(frame, edits));
  return difference.value_or(Difference{"their hashes differ, but this version plays them alike" +
                                        revisions_note(a) + revisions_note(b)});
}

class Verifier {
 public:
  explicit Verifier(const Replay& replay) : replay_(replay) {}

  Verdict run(const Model& model) {
    try {
      Player player(model, starting_state(replay_, model));
      if (!matches_throughout(player)) return failure(explain(player));
    } catch (const Error& error) {
      return failure({std::string("it cannot be played on: ") + error.what()});
    }
    const std::string count = std::to_string(replay_.info().ticks);
    return {true,
            0,
            {replay_.info().cut_short != 0 ? "the file is cut short; its " + count + " ticks match"
                                           : "all " + count + " ticks match"}};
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
  Difference explain(Player& player) const {
    Cursor recorded(replay_);
    const auto difference = first_difference(recorded.seek(frame_, LastEdits::skip), player.sim());
    return difference.value_or(Difference{"the state does not have the recorded hash"});
  }

  Verdict failure(Difference cause) const {
    cause.message += revisions_note(replay_);
    return mismatch(frame_, std::move(cause));
  }

  const Replay& replay_;
  uint32_t frame_ = 0;
};

}  // namespace

Verdict verify(const Replay& replay, const Model* scenario) {
  return Verifier(replay).run(scenario != nullptr ? *scenario : *replay.model());
}

void record_again(const Replay& replay, const Model& model, const std::string& path,
                  bool has_track) {
  Player player(model, starting_state(replay, model));
  Recorder recorder(player.sim(), path, has_track);
  for (size_t number = 0; number < replay.segment_count(); ++number) {
    const Segment segment = replay.segment(number);
    for (uint32_t frame = 0; frame <= segment.frames(); ++frame) {
      for (const RecordedEdit& recorded : items_at(segment.edits, frame)) {
        player.apply(recorded.edit);
        recorder.add_edit(player.sim(), recorded.edit);
      }
      if (frame == segment.frames() || !is_playing(player.sim().game())) continue;
      player.play_tick(segment, frame);
      recorder.add_tick(player.sim());
    }
  }
  recorder.finish(player.sim());
}

Verdict diff(const Replay& a, const Replay& b) {
  const uint32_t shared = std::min(a.info().ticks, b.info().ticks);
  HashReader first(a);
  HashReader second(b);
  for (uint32_t frame = 0; frame <= shared; ++frame) {
    if (first.at(frame) != second.at(frame))
      return mismatch(frame, describe_parting(a, b, frame, LastEdits::skip));
  }
  if (a.info().ticks != b.info().ticks) {
    const std::string lengths[] = {std::to_string(a.info().ticks), std::to_string(b.info().ticks)};
    return mismatch(shared + 1, {"the second has " + lengths[1] + " ticks instead of " + lengths[0],
                                 "", "ticks", lengths[0], lengths[1]});
  }
  if (a.info().final_hash != b.info().final_hash)
    return mismatch(shared, describe_parting(a, b, shared, LastEdits::apply));
  return {true, 0, {"all " + std::to_string(shared) + " ticks match"}};
}

}  // namespace fpssim
