
#include "host/record/transitions.hpp"

#include "host/record/comparison.hpp"
#include "host/record/replay_runner.hpp"
#include "host/record/verify.hpp"
#include "runtime/task/actions.hpp"

namespace fpssim {
namespace {

void require_to_verify(const Replay& replay, const Progress& progress) {
  const Verdict verdict = verify(replay, *replay.scenario(), progress);
  if (!verdict.ok) refuse_to_play(verdict.first_bad_tick, verdict.difference.message);
}

class TransitionWriter {
 public:
  TransitionWriter(const Replay& replay, const TaskStep& step, float* actions, size_t capacity)
      : replay_(replay),
        runner_(runner_for(replay, *replay.scenario())),
        step_(step),
        actions_(actions),
        capacity_(capacity) {}

  void play(const Segment& segment, uint32_t frame) {
    const std::span<const RecordedEdit> edits = items_at(segment.edits, frame);
    if (std::any_of(edits.begin(), edits.end(),
                    [](const RecordedEdit& made) { return is_jump(made.edit); }))
      end_step();
    runner_.apply_edits(segment, frame);
    const Sim sim = runner_.sim();
    if (ticks_ == 0 && !step_.is_over(sim)) begin_step(sim);
    for_each_agent(sim, [&](InputMean& mean, uint32_t slot) { mean.note_view(sim.actor(slot)); });
    runner_.play_tick(segment, frame);
    if (replay_.has_todays_hashes() && runner_.hash() != segment.hashes[frame])
      require_to_verify(replay_, {});
    if (means_.empty()) return;
    TaskStep::count_tick(sim);
    for_each_agent(sim, [&](InputMean& mean, uint32_t slot) {
      const std::span<const uint32_t> living = sim.output.living;
      if (std::find(living.begin(), living.end(), slot) != living.end())
        mean.add(sim.input(slot), sim.actor(slot));
    });
    if (++ticks_ == step_.task().params.ticks_per_step || step_.is_over(sim)) end_step();
  }

  size_t finish() {
    end_step();
    return count_;
  }

 private:
  template <class Visit>
  void for_each_agent(const Sim& sim, Visit visit) {
    for (size_t agent = 0; agent < means_.size(); ++agent) {
      if (const uint32_t slot = sim.scratch.tallies[agent].slot; slot != no_slot)
        visit(means_[agent], slot);
    }
  }

  void begin_step(const Sim& sim) {
    if (count_ < capacity_) step_.observe(sim, count_);
    step_.open(sim);
    means_.resize(step_.agents());
  }

  void end_step() {
    if (means_.empty()) return;
    if (count_ < capacity_) {
      step_.close(runner_.sim(), count_);
      step_.observe_last(runner_.sim(), count_);
      const ActionSpec& spec = step_.task().actions;
      for (size_t agent = 0; actions_ != nullptr && agent < means_.size(); ++agent)
        to_action(spec, means_[agent].result(),
                  actions_ + (count_ * means_.size() + agent) * spec.size());
    }
    ++count_;
    ticks_ = 0;
    means_.clear();
  }

  const Replay& replay_;
  ReplayRunner runner_;
  const TaskStep& step_;
  float* actions_;
  size_t capacity_;
  size_t count_ = 0;
  int32_t ticks_ = 0;
  std::vector<InputMean> means_;  // empty between steps
};

}  // namespace

size_t list_transitions(const Replay& replay, const TaskStep& step, float* actions, size_t capacity,
                        const Progress& progress) {
  if (!replay.has_todays_hashes()) require_to_verify(replay, progress);
  TransitionWriter writer(replay, step, actions, capacity);
  for (size_t number = 0; number < replay.segment_count(); ++number) {
    progress.part(number, replay.segment_count()).report("replay", 0);
    const Segment segment = replay.segment(number);
    for (uint32_t frame = 0; frame < segment.frames(); ++frame) writer.play(segment, frame);
  }
  return writer.finish();
}

}  // namespace fpssim
