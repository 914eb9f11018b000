#include "host/record/record_again.hpp"

#include "host/record/recorder.hpp"
#include "host/record/verify.hpp"

namespace fpssim {
namespace {

// Those that the caller gave to somebody who took no part in the tick that has just been played.
std::vector<RecordedInput> unused_inputs(std::span<const RecordedInput> inputs, const Sim& sim) {
  std::vector<RecordedInput> unused;
  const std::span<const uint32_t> living = sim.output.living;
  for (RecordedInput input : inputs) {
    if (input.given == 0 || std::ranges::find(living, sim.slot_of(input.actor)) != living.end())
      continue;
    if (input.seat > sim.slot_count()) input.seat = 0;
    unused.push_back(input);
  }
  return unused;
}

}  // namespace

void record_again(const Replay& replay, const Scenario& scenario, const std::string& path,
                  bool has_track, const Progress& progress) {
  ReplayRunner runner = runner_for(replay, scenario);
  Recorder recorder(runner.sim(), path, has_track);
  for (size_t number = 0; number < replay.segment_count(); ++number) {
    progress.part(number, replay.segment_count()).report("replay", 0);
    const Segment segment = replay.segment(number);
    for (uint32_t frame = 0; frame <= segment.frames(); ++frame) {
      for (const RecordedEdit& recorded : items_at(segment.edits, frame)) {
        if (!runner.try_to_apply(recorded.edit)) {
          recorder.add_refused_edit(recorded.edit);
        } else {
          // A loaded state may have been adapted to the model.
          const bool is_load = recorded.edit.kind == EditKind::load_state;
          recorder.add_edit(runner.sim(), is_load ? jump_to(runner.sim()) : recorded.edit);
        }
      }
      if (frame == segment.frames()) break;
      runner.play_tick(segment, frame);
      const Sim sim = runner.sim();
      recorder.add_tick(sim, unused_inputs(items_at(segment.inputs, frame), sim));
    }
  }
  recorder.finish(runner.sim());
}

}  // namespace fpssim
