
#include "host/record/diff.hpp"

#include "host/record/comparison.hpp"
#include "host/record/cursor.hpp"
#include "host/record/state/state_codec.hpp"

namespace fpssim {
namespace {

// Reads a replay a segment at a time. Ticks must not go down.
class TickReader {
 public:
  explicit TickReader(const Replay& replay) : replay_(replay) {}

  uint64_t hash_after(uint32_t tick) {
    if (tick == 0) return replay_.header().value<uint64_t>("start_hash");
    const uint32_t frame = reach(tick);
    return segment_.hashes.at(frame);
  }

  TickRecord record_of(uint32_t tick) {
    const uint32_t frame = reach(tick);
    return tick_record(replay_, segment_, frame);
  }

  // Nothing unless the file holds the whole state as that tick left it.
  std::optional<Record> keyframe_after(uint32_t tick) {
    if (tick == 0) return replay_.start();
    if (tick == replay_.info().ticks || reach(tick + 1) != 0) return std::nullopt;
    return segment_.keyframe;
  }

 private:
  // Returns the tick's frame in the segment.
  uint32_t reach(uint32_t tick) {
    if (tick > segment_.first_frame + segment_.frames())
      segment_ = replay_.segment(replay_.segment_of(tick - 1));
    return tick - 1 - segment_.first_frame;
  }

  const Replay& replay_;
  Segment segment_;
};

class Differ {
 public:
  Differ(const Replay& a, const Replay& b)
      : a_(a),
        b_(b),
        first_(a),
        second_(b),
        by_hash_(a.info().rules_revision == b.info().rules_revision &&
                 a.state_fields() == b.state_fields()) {
    for (const std::string& field : a.state_fields()) {
      if (b.state_fields().contains(field)) shared_fields_.insert(field);
    }
  }

  std::optional<Difference> at(uint32_t tick) {
    if (!by_hash_) return stored_difference(tick);
    if (first_.hash_after(tick) == second_.hash_after(tick)) return std::nullopt;
    if (std::optional<Difference> found = played_difference(tick, LastEdits::skip)) return found;
    return stored_difference(tick).value_or(Difference{"their hashes differ"});
  }

  // After the edits that followed the last tick.
  std::optional<Difference> at_end() {
    if (!by_hash_) return difference_between(a_.final_state(), b_.final_state());
    if (a_.info().final_hash == b_.info().final_hash) return std::nullopt;
    return played_difference(a_.info().ticks, LastEdits::apply)
        .value_or(Difference{"their hashes differ"});
  }

 private:
  // Nothing, too, if today's rules do not give both states.
  std::optional<Difference> played_difference(uint32_t tick, LastEdits edits) const {
    try {
      Cursor first(a_);
      Cursor second(b_);
      return first_difference(first.seek(tick, edits), second.seek(tick, edits));
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  std::optional<Difference> stored_difference(uint32_t tick) {
    if (tick > 0) {
      if (auto found = tick_difference(a_, first_.record_of(tick), second_.record_of(tick)))
        return found;
    }
    return difference_between(first_.keyframe_after(tick), second_.keyframe_after(tick));
  }

  std::optional<Difference> difference_between(const std::optional<Record>& first,
                                               const std::optional<Record>& second) const {
    if (!first || !second) return std::nullopt;
    ReplayRunner before(*a_.scenario(), decode_state(*first, *a_.scenario()));
    ReplayRunner after(*b_.scenario(), decode_state(*second, *b_.scenario()));
    return first_difference(before.sim(), after.sim(), &shared_fields_);
  }

  const Replay& a_;
  const Replay& b_;
  TickReader first_;
  TickReader second_;
  bool by_hash_;
  FieldSet shared_fields_;
};

}  // namespace

Verdict diff(const Replay& a, const Replay& b, const Progress& progress) {
  const std::array revisions{a.info().rules_revision, b.info().rules_revision};
  const std::string note = revisions[0] == revisions[1]
                               ? ""
                               : " (recorded under rules revisions " +
                                     std::to_string(revisions[0]) + " and " +
                                     std::to_string(revisions[1]) + ")";
  const auto parting = [&](uint32_t tick, Difference difference) {
    difference.message += note;
    return mismatch(tick, std::move(difference));
  };
  const uint32_t shared = std::min(a.info().ticks, b.info().ticks);
  Differ differ(a, b);
  for (uint32_t tick = 0; tick <= shared; ++tick) {
    if (tick % 4096 == 0) progress.part(tick, size_t{shared} + 1).report("replay", 0);
    if (auto found = differ.at(tick)) return parting(tick, *found);
  }
  if (a.info().ticks != b.info().ticks) {
    const std::string lengths[] = {std::to_string(a.info().ticks), std::to_string(b.info().ticks)};
    return parting(shared + 1, {"the second has " + lengths[1] + " ticks instead of " + lengths[0],
                                "", "ticks", lengths[0], lengths[1]});
  }
  if (auto found = differ.at_end()) return parting(shared, *found);
  return {true, 0, {"all " + std::to_string(shared) + " ticks match" + note}};
}

}  // namespace fpssim
