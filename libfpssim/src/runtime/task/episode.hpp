// One step of a task on one world. An episode's progress is all in the world's state.
#pragma once

#include "runtime/sense/sensors.hpp"
#include "runtime/sim/tick.hpp"
#include "runtime/task/rewards.hpp"

namespace fpssim {

// What a caller has been told of one world. An edit between steps can end an episode or revive it,
// and a restart must still follow a reported end, and nothing else.
struct Told {
  bool was_over = false;   // by the last step
  bool is_edited = false;  // since then
};

// A caller's arrays, which have a row for each agent of each world.
class TaskStep {
 public:
  // The players and the actions must be valid.
  TaskStep(const Model& model, const TaskSpec& task, const fps_step& arrays)
      : task_(task),
        arrays_(arrays),
        agents_(arrays.agents != 0 ? arrays.agents : model.capacity.players) {}

  const TaskSpec& task() const { return task_; }
  uint32_t agents() const { return agents_; }
  uint32_t player(uint32_t agent) const {
    return arrays_.players != nullptr ? arrays_.players[agent] : agent;
  }

  // Calls visit(agent, slot) for each whose player is in the state.
  template <class Visit>
  void for_each_agent(const SimView& sim, Visit visit) const {
    for (uint32_t agent = 0; agent < agents_; ++agent) {
      if (const uint32_t slot = sim.slot_of_player(player(agent)); slot != no_slot)
        visit(agent, slot);
    }
  }

  const fps_step& arrays() const { return arrays_; }

  // Whether the agent of that row takes its action.
  bool is_controlled(size_t row) const {
    return arrays_.control == nullptr || arrays_.control[row] != 0;
  }

  // Whether the game has ended, the steps have run out, or no agent is left.
  bool is_over(const SimView& sim) const;
  void observe(const SimView& sim, size_t world) const;

  // `after_tick` follows each tick, and `restart` resets the world.
  template <class AfterTick, class Restart>
  void run(const Sim& sim, size_t world, Told& told, AfterTick after_tick, Restart restart) const {
    const bool restarts_late = arrays_.autoreset == FPS_AUTORESET_NEXT_STEP;
    bool restarts = restarts_late && (told.is_edited ? told.was_over : is_over(sim));
    if (restarts) restart();
    open(sim);
    if (!restarts) {
      read_actions(sim, world);
      for (int32_t i = 0; i < task_.params.ticks_per_step && !is_over(sim); ++i) {
        tick(sim, sim.scratch.agent_inputs);
        count_tick(sim);
        for (ActorInput& given : sim.scratch.agent_inputs) given.input.fresh = 0;
        after_tick();
      }
    }
    close(sim, world);
    if (arrays_.autoreset == FPS_AUTORESET_SAME_STEP && is_over(sim)) {
      observe_last(sim, world);
      sim.scratch.tallies.clear();
      restart();
      restarts = true;
    }
    told = {.was_over = restarts_late && is_over(sim)};
    if (arrays_.restarted != nullptr) arrays_.restarted[world] = restarts ? 1 : 0;
    observe(sim, world);
    // The next observation may be of another world, and of no step.
    sim.scratch.tallies.clear();
  }

  // The parts of `run`, for a caller that makes the ticks itself.
  void open(const Sim& sim) const;
  static void count_tick(const Sim& sim);
  void close(const SimView& sim, size_t world) const;
  void observe_last(const SimView& sim, size_t world) const;

 private:
  bool is_still_in(const SimView& sim, uint32_t slot) const;
  bool is_out_of_steps(const SimView& sim) const;
  bool is_cut_off(const SimView& sim, bool has_ended) const;
  void write_ending(size_t row, const fps_ending& ending) const;
  void read_actions(const SimView& sim, size_t world) const;
  void observe_into(const SimView& sim, size_t world, float* observations) const;

  const TaskSpec& task_;
  fps_step arrays_;
  uint32_t agents_;
};

}  // namespace fpssim
