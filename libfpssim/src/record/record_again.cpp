#include "record/record_again.hpp"

#include "record/recorder.hpp"
#include "record/verify.hpp"

namespace fpssim {
namespace {

// Those that the caller gave to somebody who took no part in the tick that has just been played.
std::vector<RecordedInput> unused_inputs(std::span<const RecordedInput> inputs, const Sim& sim) {
  std::vector<RecordedInput> unused;
  const std::vector<uint32_t>& living = sim.scratch.living;
  for (RecordedInput input : inputs) {
    if (input.given == 0 || std::ranges::find(living, sim.slot_of(input.actor)) != living.end())
      continue;
    if (input.seat > sim.slot_count()) input.seat = 0;
    unused.push_back(input);
  }
  return unused;
}

}  // namespace

void record_again(const Replay& replay, const Model& model, const std::string& path, bool has_track,
                  const Progress& progress) {
  Player player = player_for(replay, model);
  Recorder recorder(player.sim(), path, has_track);
  for (size_t number = 0; number < replay.segment_count(); ++number) {
    progress.part(number, replay.segment_count()).report("replay", 0);
    const Segment segment = replay.segment(number);
    for (uint32_t frame = 0; frame <= segment.frames(); ++frame) {
      for (const RecordedEdit& recorded : items_at(segment.edits, frame)) {
        if (!player.try_to_apply(recorded.edit)) {
          recorder.add_refused_edit(recorded.edit);
        } else {
          // A loaded state may have been adapted to the model.
          const bool is_load = recorded.edit.kind == EditKind::load_state;
          recorder.add_edit(player.sim(), is_load ? jump_to(player.sim()) : recorded.edit);
        }
      }
      if (frame == segment.frames()) break;
      player.play_tick(segment, frame);
      const Sim sim = player.sim();
      recorder.add_tick(sim, unused_inputs(items_at(segment.inputs, frame), sim));
    }
  }
  recorder.finish(player.sim());
}

}  // namespace fpssim
