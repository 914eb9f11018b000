#include "compiler/support/text.hpp"
#include "host/api/handles.hpp"
#include "host/record/diff.hpp"
#include "host/record/record_again.hpp"

using namespace fpssim;

namespace {

void check_range(uint64_t first, uint64_t count, uint64_t available, const Replay& replay) {
  if (first + count > available)
    throw Error("the replay has only " + std::to_string(replay.info().ticks) + " ticks");
}

void require_track(const Replay& replay) {
  if (replay.info().has_track == 0)
    throw Error(printable(replay.path()) + ": it was recorded without a track", Fault::replay);
}

// Visits the segments that hold the ticks that start from frames [first, end).
template <class Visit>
void for_each_segment(const Replay& replay, uint32_t first, uint32_t end, Visit visit) {
  if (first >= end) return;
  reading(replay, [&] {
    for (size_t number = replay.segment_of(first); number <= replay.segment_of(end - 1); ++number)
      visit(replay.segment(number));
  });
}

const std::byte* state_at(Cursor& cursor, const Replay& replay, uint32_t tick) {
  check_range(0, tick, replay.info().ticks, replay);
  const LastEdits edits = tick == replay.info().ticks ? LastEdits::apply : LastEdits::skip;
  return reading(replay, [&] { return cursor.seek(tick, edits).state.data(); });
}

}  // namespace

fps_verification fpssim::view_verdict(const Verdict& verdict) {
  fps_verification view{verdict.ok ? 1U : 0U, verdict.first_bad_tick};
  copy_message(verdict.difference.message, view.message);
  copy_message(verdict.difference.actor, view.actor);
  copy_message(verdict.difference.field, view.field);
  copy_message(verdict.difference.expected, view.expected);
  copy_message(verdict.difference.actual, view.actual);
  return view;
}

fps_status fps_replay_load(const char* path, fps_replay** out, fps_error* error) {
  return guarded(error, [&] {
    hand_out(out, [&] {
      const std::string name = required_text(path, "path");
      return with_error_context(printable(name), Fault::replay,
                                [&] { return std::make_shared<const Replay>(name); });
    });
  });
}

fps_status fps_replay_with_progress(const fps_replay* replay, fps_progress progress, void* context,
                                    fps_replay** out, fps_error* error) {
  return guarded(error, [&] {
    hand_out(out, [&] { return required(replay, "replay").replay; });
    (*out)->listener = listener_for(progress, context);
  });
}

void fps_replay_destroy(fps_replay* replay) { delete replay; }

fps_status fps_replay_get_info(const fps_replay* replay, fps_replay_info* out, size_t size,
                               fps_error* error) {
  return guarded(error, [&] { Output(out, size).set(0, replay_of(replay).info()); });
}

fps_status fps_replay_scenario(const fps_replay* replay, fps_scenario** out, fps_error* error) {
  return guarded(error, [&] { hand_out(out, [&] { return scenario_of(replay_of(replay)); }); });
}

const char* fps_replay_actor_name(const fps_replay* replay, uint32_t actor) {
  return replay != nullptr ? replay->replay->actor_name(actor) : nullptr;
}

const char* fps_replay_state_name(const fps_replay* replay, uint32_t state) {
  if (replay == nullptr) return nullptr;
  const char* name = name_by_number(replay->replay->state_names(), state);
  return name != nullptr ? name : replay->replay->signal_name(state);
}

const char* fps_replay_object_name(const fps_replay* replay, uint32_t object) {
  return replay != nullptr ? name_by_number(replay->replay->object_names(), object) : nullptr;
}

fps_status fps_replay_inputs(const fps_replay* replay, uint32_t first, uint32_t ticks,
                             fps_input* out, size_t stride, fps_error* error) {
  return guarded(error, [&] {
    const Replay& self = replay_of(replay);
    check_range(first, ticks, self.info().ticks, self);
    const size_t players = self.info().players;
    const Output table(out, stride, ticks * players);
    for (size_t i = 0; i < ticks * players; ++i) table.set(i, {});
    for_each_segment(self, first, first + ticks, [&](const Segment& segment) {
      for (const RecordedInput& item : segment.inputs) {
        const uint32_t frame = segment.first_frame + item.frame;
        if (item.seat != 0 && frame >= first)
          table.set((frame - first) * players + item.seat - 1, item.input);
      }
    });
  });
}

fps_status fps_replay_track(const fps_replay* replay, uint32_t first, uint32_t rows, fps_pose* out,
                            size_t stride, fps_error* error) {
  return guarded(error, [&] {
    const Replay& self = replay_of(replay);
    require_track(self);
    check_range(first, rows, uint64_t{self.info().ticks} + 1, self);
    const size_t slots = self.info().actor_slots;
    const Output table(out, stride, rows * slots);
    const auto copy = [&](size_t first_row, const std::vector<Pose>& poses) {
      for (size_t i = 0; i < poses.size(); ++i) {
        if (first_row * slots + i >= first * slots)
          table.set(first_row * slots + i - first * slots, poses[i]);
      }
    };
    copy(0, self.start_poses());
    if (rows == 0) return;
    for_each_segment(self, std::max(first, 1U) - 1, first + rows - 1, [&](const Segment& segment) {
      copy(size_t{segment.first_frame} + 1, segment.poses);
    });
  });
}

fps_status fps_replay_events(const fps_replay* replay, fps_event* out, size_t stride,
                             size_t capacity, size_t* count, fps_error* error) {
  return guarded(error, [&] {
    const Replay& self = replay_of(replay);
    require_track(self);
    ListOutput list(out, stride, capacity, count);
    for_each_segment(self, 0, capacity > 0 ? self.info().ticks : 0,
                     [&](const Segment& segment) { list.add_all(segment.events); });
    *count = self.event_count();
  });
}

fps_status fps_replay_event_ticks(const fps_replay* replay, uint32_t* out, size_t capacity,
                                  size_t* count, fps_error* error) {
  return guarded(error, [&] {
    const Replay& self = replay_of(replay);
    require_track(self);
    ListOutput list(out, sizeof(uint32_t), capacity, count);
    for_each_segment(self, 0, capacity > 0 ? self.info().ticks : 0, [&](const Segment& segment) {
      uint32_t tick = segment.first_frame;
      for (const uint32_t events : segment.event_counts) {
        ++tick;
        for (uint32_t i = 0; i < events; ++i) list.add(tick);
      }
    });
    *count = self.event_count();
  });
}

fps_status fps_replay_verify(const fps_replay* replay, const fps_scenario* scenario,
                             fps_verification* out, size_t size, fps_error* error) {
  return guarded(error, [&] {
    const Replay& self = replay_of(replay);
    const Output result(out, size);
    const Scenario& model = scenario != nullptr ? *scenario->compiled : *scenario_of(self);
    const Verdict verdict =
        reading(self, [&] { return verify(self, model, Progress(replay->listener)); });
    result.set(0, view_verdict(verdict));
  });
}

fps_status fps_replay_world_at(const fps_replay* replay, uint32_t tick, fps_world** out,
                               fps_error* error) {
  return guarded(error, [&] {
    hand_out_world(out, {}, [&] {
      const Replay& self = replay_of(replay);
      Cursor cursor(self);
      return World(scenario_of(self), state_at(cursor, self, tick), {});
    });
  });
}

fps_status fps_replay_diff(const fps_replay* first, const fps_replay* second, fps_verification* out,
                           size_t size, fps_error* error) {
  return guarded(error, [&] {
    const Output result(out, size);
    const Replay& a = replay_of(first);
    const Replay& b = replay_of(second);
    const std::string both = printable(a.path()) + " and " + printable(b.path());
    result.set(0, view_verdict(with_error_context(
                      both, Fault::replay, [&] { return diff(a, b, Progress(first->listener)); })));
  });
}

fps_status fps_replay_record_again(const fps_replay* replay, const fps_scenario* scenario,
                                   const char* path, uint32_t flags, fps_error* error) {
  return guarded(error, [&] {
    const bool has_track = records_track(flags);
    const Replay& self = replay_of(replay);
    const Scenario& model = scenario != nullptr ? *scenario->compiled : *scenario_of(self);
    const std::string target = required_text(path, "path");
    with_error_context(printable(self.path()) + " to " + printable(target), Fault::replay, [&] {
      check_same_kind(target, FileKind::replay);
      replace_file_with(target, [&](const std::string& draft) {
        record_again(self, model, draft, has_track, Progress(replay->listener));
      });
    });
  });
}

fps_status fps_playback_create(const fps_replay* replay, fps_playback** out, fps_error* error) {
  return guarded(error, [&] { hand_out(out, [&] { return required(replay, "replay").replay; }); });
}

void fps_playback_destroy(fps_playback* playback) { delete playback; }

fps_status fps_playback_seek(fps_playback* playback, uint32_t tick, fps_world* world,
                             fps_error* error) {
  return guarded(error, [&] {
    const Replay& replay = *required(playback, "playback").replay;
    world_of(world).restore(
        Snapshot(scenario_of(replay), state_at(playback->cursor, replay, tick)));
  });
}
