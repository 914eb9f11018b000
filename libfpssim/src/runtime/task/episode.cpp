

#include "runtime/task/episode.hpp"

#include <algorithm>
#include <cstring>

#include "runtime/sense/sensors.hpp"
#include "runtime/sim/space/team_queries.hpp"
#include "runtime/task/actions.hpp"
#include "runtime/task/outcome.hpp"
#include "runtime/task/rewards.hpp"

namespace fpssim {
namespace {

fps_ending ending_of(const SimView& sim, const RewardTally& tally) {
  const int32_t score = tally.slot != no_slot ? team_score(sim, sim.actor(tally.slot).team) : 0;
  return {sim.game().seed, tally.outcome, score, sim.game().level, 1};
}

}  // namespace

// Where the outcome is paid, dying must not be a way to leave before it.
bool TaskStep::is_still_in(const SimView& sim, uint32_t slot) const {
  if (slot == no_slot) return false;
  const Actor& agent = sim.actor(slot);
  return will_play(sim, agent) || (task_.pays_outcome() && awaits_verdict(sim, agent));
}

bool TaskStep::is_out_of_steps(const SimView& sim) const {
  const TaskParams& params = task_.params;
  return params.max_steps >= 0 && sim.now() >= int64_t{params.max_steps} * params.ticks_per_step;
}

// The caller's limit counts steps, and the last has fewer ticks if the episode ends within it.
bool TaskStep::is_cut_off(const SimView& sim, bool has_ended) const {
  const int64_t limit = arrays_.max_episode_steps;
  const int64_t ticks = task_.params.ticks_per_step;
  return limit != 0 && sim.now() >= (limit - 1) * ticks + (has_ended ? 1 : ticks);
}

bool TaskStep::is_over(const SimView& sim) const {
  if (!is_playing(sim.game()) || is_out_of_steps(sim) || is_cut_off(sim, false)) return true;
  for (uint32_t agent = 0; agent < agents_; ++agent) {
    if (is_still_in(sim, sim.slot_of_player(player(agent)))) return false;
  }
  return true;
}

void TaskStep::observe_into(const SimView& sim, size_t world, float* observations) const {
  for (uint32_t agent = 0; observations != nullptr && agent < agents_; ++agent) {
    fpssim::observe(sim, sim.slot_of_player(player(agent)), task_,
                    observations + (world * agents_ + agent) * task_.observation_size);
  }
}

void TaskStep::observe(const SimView& sim, size_t world) const {
  observe_into(sim, world, arrays_.observations);
}

void TaskStep::observe_last(const SimView& sim, size_t world) const {
  observe_into(sim, world, arrays_.final_observations);
}

void TaskStep::open(const Sim& sim) const {
  sim.output.on_unlisted_event = count_unlisted_event;
  sim.scratch.tallies.clear();
  for (uint32_t agent = 0; agent < agents_; ++agent)
    sim.scratch.tallies.push_back(open_tally(sim, sim.slot_of_player(player(agent)), task_));
  BoundedList<RewardTally>& tallies = sim.scratch.tallies;
  for (uint32_t slot = 0; task_.params.team_spirit > 0 && slot < sim.slot_count(); ++slot) {
    if (sim.actor(slot).seat != 0 && tallies.size() < tallies.capacity() &&
        std::ranges::count(tallies, slot, &RewardTally::slot) == 0)
      tallies.push_back(open_tally(sim, slot, task_));
  }
}

void TaskStep::read_actions(const SimView& sim, size_t world) const {
  BoundedList<ActorInput>& inputs = sim.scratch.agent_inputs;
  inputs.clear();
  for (uint32_t agent = 0; arrays_.actions != nullptr && agent < agents_; ++agent) {
    const uint32_t slot = sim.scratch.tallies[agent].slot;
    const size_t row = world * agents_ + agent;
    if (slot == no_slot || !is_controlled(row)) continue;
    const float* action = arrays_.actions + row * task_.actions.size();
    inputs.push_back({slot, task_.actions.input_for(command_for(task_.actions, action))});
    inputs.back().input.fresh = 1;
  }
}

void TaskStep::count_tick(const Sim& sim) {
  for (RewardTally& tally : sim.scratch.tallies) fpssim::count_tick(sim, sim.output, tally);
}

void TaskStep::write_ending(size_t row, const fps_ending& ending) const {
  const size_t stride = arrays_.ending_stride;
  std::byte* item = reinterpret_cast<std::byte*>(arrays_.endings) + row * stride;
  std::memcpy(item, &ending, std::min(stride, sizeof ending));
  if (stride > sizeof ending) std::memset(item + sizeof ending, 0, stride - sizeof ending);
}

void TaskStep::close(const SimView& sim, size_t world) const {
  const Game& game = sim.game();
  // Where the outcome is paid, the clock is part of the game: no value is left to estimate.
  const bool is_cut_short = game.end_reason == FPS_END_TIME && !task_.pays_outcome();
  const bool has_ended = !is_playing(game) && !is_cut_short;
  const bool is_out_of_time = is_cut_short || is_out_of_steps(sim);
  size_t row = world * agents_;
  for (RewardTally& tally : sim.scratch.tallies) close_tally(sim, tally, task_);
  for (const RewardTally& tally : std::span(sim.scratch.tallies).first(agents_)) {
    double* terms =
        arrays_.reward_terms != nullptr ? arrays_.reward_terms + row * task_.terms.size() : nullptr;
    const double reward = reward_for(sim, tally, task_, terms);
    const bool terminated = has_ended || !is_still_in(sim, tally.slot);
    const bool truncated = (!terminated && is_out_of_time) || is_cut_off(sim, terminated);
    if (arrays_.rewards != nullptr) arrays_.rewards[row] = reward;
    if (arrays_.terminated != nullptr) arrays_.terminated[row] = terminated ? 1 : 0;
    if (arrays_.truncated != nullptr) arrays_.truncated[row] = truncated ? 1 : 0;
    if (arrays_.endings != nullptr)
      write_ending(row, terminated || is_out_of_time ? ending_of(sim, tally) : fps_ending{});
    ++row;
  }
}

}  // namespace fpssim
