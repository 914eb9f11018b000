
#include "host/record/verify.hpp"

#include "host/record/comparison.hpp"
#include "host/record/state/state_codec.hpp"

namespace fpssim {
namespace {

// Plays segments until the game parts from the file, and then until it can name a field.
class Verifier {
 public:
  Verifier(const Replay& replay, ReplayRunner& runner)
      : replay_(replay), runner_(runner), by_hash_(replay.has_todays_hashes()) {}

  // The last tick that the file was able to confirm.
  uint32_t confirmed() const { return confirmed_; }
  bool is_settled() const { return difference_.has_value(); }

  void check_start() {
    check_hash(replay_.header().value<uint64_t>("start_hash"));
    check_state(replay_.start());
  }

  void play(size_t number) {
    const Segment segment = replay_.segment(number);
    tick_ = segment.first_frame;
    try {
      for (uint32_t frame = 0; frame < segment.frames() && !is_settled(); ++frame)
        play_frame(segment, frame);
      if (!is_settled()) check_end(segment, number);
    } catch (const Error& error) {
      note(Difference{std::string("it cannot be played on: ") + error.what()});
    }
  }

  Verdict verdict() const {
    if (!first_bad_tick_) return {};
    Difference cause =
        difference_.value_or(Difference{"the state does not have the recorded hash"});
    cause.message += revisions_note(replay_);
    return mismatch(*first_bad_tick_, std::move(cause));
  }

 private:
  bool compares_fields() const { return !is_settled() && (!by_hash_ || first_bad_tick_); }

  void play_frame(const Segment& segment, uint32_t frame) {
    ++tick_;
    runner_.play(segment, frame);
    if (!check_hash(segment.hashes[frame])) explain_by_replaying(segment, frame);
    if (!compares_fields()) return;
    note(tick_difference(replay_, segment, frame, runner_.sim()));
    if (!first_bad_tick_ && !segment.poses.empty()) confirmed_ = tick_;
  }

  void check_end(const Segment& segment, size_t number) {
    runner_.apply_edits(segment, segment.frames());
    if (number + 1 < replay_.segment_count()) {
      if (compares_fields()) check_state(replay_.segment(number + 1).keyframe);
    } else if (replay_.info().cut_short == 0) {
      check_hash(replay_.info().final_hash);
      if (const std::optional<Record>& last = replay_.final_state()) check_state(*last);
    }
  }

  // False at the first hash that differs, and at no other.
  bool check_hash(uint64_t recorded) {
    if (!by_hash_ || first_bad_tick_) return true;
    if (runner_.hash() != recorded) first_bad_tick_ = tick_;
    if (!first_bad_tick_) confirmed_ = tick_;
    return !first_bad_tick_;
  }

  void check_state(const Record& stored) {
    if (!compares_fields()) return;
    note(state_difference(replay_, stored, runner_.sim()));
    if (!first_bad_tick_) confirmed_ = tick_;
  }

  // On another scenario, the replay's own may still give the whole of the recorded state.
  void explain_by_replaying(const Segment& segment, uint32_t frame) {
    const Scenario& scenario = *replay_.scenario();
    ReplayRunner recorded(scenario, decode_state(segment.keyframe, scenario));
    for (uint32_t i = 0; i <= frame; ++i) recorded.play(segment, i);
    if (recorded.hash() == segment.hashes[frame])
      note(first_difference(recorded.sim(), runner_.sim()));
  }

  void note(std::optional<Difference> found) {
    if (!found) return;
    if (first_bad_tick_.value_or(tick_) != tick_) {
      found->message = "the state does not have the recorded hash, and at tick " +
                       std::to_string(tick_) + " " + found->message;
    }
    first_bad_tick_ = first_bad_tick_.value_or(tick_);
    difference_ = std::move(found);
  }

  const Replay& replay_;
  ReplayRunner& runner_;
  bool by_hash_;
  uint32_t tick_ = 0;
  uint32_t confirmed_ = 0;
  std::optional<uint32_t> first_bad_tick_;
  std::optional<Difference> difference_;
};

std::string describe_match(const Replay& replay, uint32_t confirmed) {
  const uint32_t ticks = replay.info().ticks;
  const std::string count = std::to_string(ticks);
  std::string text = replay.info().cut_short != 0
                         ? "the file is cut short; its " + count + " ticks match"
                         : "all " + count + " ticks match";
  if (replay.has_todays_hashes()) return text;
  text += replay.info().has_track != 0 ? " its track and keyframes" : " its inputs and keyframes";
  if (confirmed < ticks) text += ", of which the last is at tick " + std::to_string(confirmed);
  return text + revisions_note(replay);
}

}  // namespace

Verdict mismatch(uint32_t tick, Difference difference) {
  difference.message = "tick " + std::to_string(tick) + ": " + difference.message;
  return {false, tick, std::move(difference)};
}

ReplayRunner runner_for(const Replay& replay, const Scenario& scenario) {
  const Record& header = replay.header();
  const bool is_own = &scenario == replay.scenario().get();
  const Fit fit = scenario.hash == replay.scenario()->hash ? Fit::exact : Fit::adapt;
  if (is_own || header.value<uint8_t>("starts_at_reset") == 0)
    return {scenario, load_state(replay.start(), scenario, fit), fit};
  ReplayRunner runner(scenario, std::vector<std::byte>(scenario.layout.bytes), fit);
  runner.apply({.kind = EditKind::reset,
                .level = header.value<int32_t>("reset_level"),
                .seed = header.value<uint64_t>("reset_seed")});
  return runner;
}

Verdict verify(const Replay& replay, const Scenario& scenario, const Progress& progress) {
  std::optional<ReplayRunner> runner;
  try {
    runner.emplace(runner_for(replay, scenario));
  } catch (const Error& error) {
    return mismatch(0, {"it cannot be played on: " + (error.what() + revisions_note(replay))});
  }
  Verifier verifier(replay, *runner);
  verifier.check_start();
  for (size_t number = 0; number < replay.segment_count() && !verifier.is_settled(); ++number) {
    progress.part(number, replay.segment_count()).report("replay", 0);
    verifier.play(number);
  }
  Verdict verdict = verifier.verdict();
  if (verdict.ok) verdict.difference.message = describe_match(replay, verifier.confirmed());
  return verdict;
}

Verdict verify_segment(const Replay& replay, size_t number) {
  const Scenario& scenario = *replay.scenario();
  const Segment segment = replay.segment(number);
  ReplayRunner runner(scenario, decode_state(segment.keyframe, scenario));
  Verifier verifier(replay, runner);
  verifier.play(number);
  Verdict verdict = verifier.verdict();
  const uint32_t unconfirmed = std::max(verifier.confirmed(), segment.first_frame) + 1;
  // Where the file ends with nothing to compare, the rest of it has to vouch for this part.
  if (verdict.ok && unconfirmed <= segment.first_frame + segment.frames()) {
    verdict = verify(replay, scenario, {});
    verdict.difference.message.insert(
        0, "the file has no later state to confirm it, and the game has already differed at ");
  }
  if (!verdict.ok) verdict.first_bad_tick = unconfirmed;
  return verdict;
}

}  // namespace fpssim
