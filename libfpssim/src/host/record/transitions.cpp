
#include "host/record/transitions.hpp"

#include "host/record/comparison.hpp"
#include "host/record/replay_runner.hpp"
#include "host/record/verify.hpp"
#include "runtime/math/functions.hpp"
#include "runtime/task/actions.hpp"

namespace fpssim {
namespace {

// What one agent did over a step, whether a caller, a script or a brain chose it.
class InputMean {
 public:
  void note_view(const Actor& actor) {
    yaw_ = actor.yaw;
    pitch_ = actor.pitch;
  }

  void add(const Input& input, const Actor& after) {
    const bool aims = input.use_aim != 0;
    const std::array axes{input.forward, input.right, input.up,
                          aims ? wrap_degrees(after.yaw - yaw_) : input.turn_left,
                          aims ? after.pitch - pitch_ : input.look_up};
    for (size_t i = 0; i < axes.size(); ++i) sums_.at(i) += axes.at(i);
    ++ticks_;
    for (const auto button :
         {&Input::jump, &Input::run, &Input::crouch, &Input::fire, &Input::reload, &Input::use})
      buttons_.*button |= input.*button;
    if (input.weapon_slot != 0) buttons_.weapon_slot = input.weapon_slot;
  }

  Input result() const {
    Input input = buttons_;
    size_t i = 0;
    for (const auto axis :
         {&Input::forward, &Input::right, &Input::up, &Input::turn_left, &Input::look_up})
      input.*axis = static_cast<float>(sums_.at(i++) / std::max(ticks_, 1));
    return input;
  }

 private:
  std::array<double, 5> sums_{};
  int ticks_ = 0;
  Input buttons_{};
  float yaw_ = 0;
  float pitch_ = 0;
};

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
