
#include "host/record/comparison.hpp"

#include "compiler/release.hpp"
#include "compiler/support/columns.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "host/record/replay_runner.hpp"
#include "host/record/state/state_codec.hpp"

namespace fpssim {
namespace {

Difference of_actor(const Replay& replay, uint32_t id, Difference difference) {
  const char* name = replay.actor_name(id);
  difference.actor = name != nullptr ? name : "#" + std::to_string(id);
  const std::string owner = "actor " + in_quotes(difference.actor);
  return owned_by(owner, std::move(difference));
}

std::string_view state_of(const Pose& pose, const TickRecord& record) {
  const uint32_t index = pose.brain_state - 1;
  return index < record.state_names.size() ? std::string_view(record.state_names[index]) : "none";
}

std::optional<Difference> pose_difference(const Replay& replay, const TickRecord& expected,
                                          const TickRecord& actual) {
  for (size_t slot = 0; slot < std::max(expected.poses.size(), actual.poses.size()); ++slot) {
    const Pose before = slot < expected.poses.size() ? expected.poses[slot] : Pose{};
    Pose after = slot < actual.poses.size() ? actual.poses[slot] : Pose{};
    // Each scenario numbers brain states in its own way.
    const std::array states{state_of(before, expected), state_of(after, actual)};
    after.brain_state = before.brain_state;
    std::optional<Difference> found = first_difference(pose_table, &before, &after);
    if (!found && states[0] != states[1])
      found = {"", "", "brain_state", std::string(states[0]), std::string(states[1])};
    if (found) return of_actor(replay, before.id != 0 ? before.id : after.id, *found);
  }
  return std::nullopt;
}

std::optional<Difference> input_difference(const Replay& replay, const TickRecord& expected,
                                           const TickRecord& actual) {
  for (const RecordedInput& before : expected.inputs) {
    const auto after = std::ranges::find(actual.inputs, before.actor, &RecordedInput::actor);
    if (after == actual.inputs.end()) continue;
    if (std::optional<Difference> found =
            first_difference(input_table, &before.input, &after->input)) {
      found->field = column_name(input_table, found->field);
      return of_actor(replay, before.actor, *found);
    }
  }
  return std::nullopt;
}

}  // namespace

TickRecord tick_record(const Replay& replay, const Segment& segment, uint32_t frame) {
  const size_t slots = segment.poses.size() / segment.frames();
  return {std::span(segment.poses).subspan(frame * slots, slots), items_at(segment.inputs, frame),
          replay.state_names()};
}

std::optional<Difference> tick_difference(const Replay& replay, const TickRecord& expected,
                                          const TickRecord& actual) {
  // Without a track, what the players' brains chose is all that tells of a single tick.
  if (expected.poses.empty() || actual.poses.empty())
    return input_difference(replay, expected, actual);
  return pose_difference(replay, expected, actual);
}

std::optional<Difference> tick_difference(const Replay& replay, const Segment& segment,
                                          uint32_t frame, const Sim& played) {
  std::vector<RecordedInput> inputs;
  append_inputs(inputs, played, played.output, frame);
  const std::vector<Pose> poses = view_poses(played);
  return tick_difference(replay, tick_record(replay, segment, frame),
                         {poses, inputs, scenario_of(played).names.all()});
}

std::optional<Difference> state_difference(const Replay& replay, const Record& stored,
                                           const Sim& played) {
  const Scenario& scenario = *replay.scenario();
  ReplayRunner recorded(scenario, decode_state(stored, scenario));
  return first_difference(recorded.sim(), played, &replay.state_fields());
}

std::string revisions_note(const Replay& replay) {
  const uint32_t revision = replay.info().rules_revision;
  if (revision == rules_revision) return "";
  return " (recorded under rules revision " + std::to_string(revision) + "; this is revision " +
         std::to_string(rules_revision) + ")";
}

void refuse_to_play(uint32_t tick, const std::string& cause) {
  throw Error("its states cannot be given from tick " + std::to_string(tick) +
              ", as it does not play as recorded: " + cause +
              "; record_again plays its inputs under today's rules");
}

}  // namespace fpssim
