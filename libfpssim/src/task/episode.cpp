#include "task/episode.hpp"

#include <algorithm>
#include <cstring>

#include "io/error.hpp"
#include "sense/sensors.hpp"
#include "sim/teams.hpp"
#include "task/actions.hpp"
#include "task/outcome.hpp"
#include "task/rewards.hpp"

namespace fpssim {
namespace {

fps_ending ending_of(const Sim& sim, const Tally& tally) {
  const int32_t score = tally.slot != no_slot ? team_score(sim, sim.actor(tally.slot).team) : 0;
  return {sim.game().seed, tally.outcome, score, sim.game().level, 1};
}

}  // namespace

TaskStep::TaskStep(const Model& model, const TaskSpec& task, const fps_step& arrays)
    : task_(task),
      arrays_(arrays),
      agents_(arrays.agents != 0 ? arrays.agents : model.capacity.players) {
  const auto players = static_cast<uint32_t>(model.capacity.players);
  if (players == 0) throw Error("the scenario has no player for an agent to be");
  if (arrays.autoreset > FPS_AUTORESET_SAME_STEP) throw Error("unknown autoreset mode");
  if (agents_ > players || (arrays.players != nullptr && arrays.agents == 0))
    throw Error("there are from 1 to " + std::to_string(players) + " agents");
  for (uint32_t agent = 0; arrays.players != nullptr && agent < agents_; ++agent) {
    const uint32_t* own = arrays.players + agent;
    if (*own >= players || std::find(arrays.players, own, *own) != own)
      throw Error("player " + std::to_string(*own) + " does not exist, or is listed twice");
  }
}

void TaskStep::check_actions(size_t worlds) const {
  if (arrays_.actions == nullptr) return;
  size_t row = 0;
  try {
    for (; row < worlds * agents_; ++row)
      check_action(task_.actions, arrays_.actions + row * task_.actions.size());
  } catch (const Error& error) {
    const std::string world = worlds > 1 ? "world " + std::to_string(row / agents_) + ": " : "";
    const std::string agent = agents_ > 1 ? "agent " + std::to_string(row % agents_) + ": " : "";
    throw Error(world + agent + error.what());
  }
}

// Where the outcome is paid, dying must not be a way to leave before it.
bool TaskStep::is_still_in(const Sim& sim, uint32_t slot) const {
  if (slot == no_slot) return false;
  const Actor& agent = sim.actor(slot);
  return agent.is_left() || (task_.pays_outcome() && awaits_verdict(sim, agent));
}

bool TaskStep::is_out_of_steps(const Sim& sim) const {
  const TaskParams& params = task_.params;
  return params.max_steps >= 0 && sim.now() >= int64_t{params.max_steps} * params.ticks_per_step;
}

// The caller's limit counts steps, and the last has fewer ticks if the episode ends within it.
bool TaskStep::is_cut_off(const Sim& sim, bool has_ended) const {
  const int64_t limit = arrays_.max_episode_steps;
  const int64_t ticks = task_.params.ticks_per_step;
  return limit != 0 && sim.now() >= (limit - 1) * ticks + (has_ended ? 1 : ticks);
}

bool TaskStep::is_over(const Sim& sim) const {
  if (!is_playing(sim.game()) || is_out_of_steps(sim) || is_cut_off(sim, false)) return true;
  for (uint32_t agent = 0; agent < agents_; ++agent) {
    if (is_still_in(sim, sim.slot_of_player(player(agent)))) return false;
  }
  return true;
}

void TaskStep::observe_into(const Sim& sim, size_t world, float* observations) const {
  for (uint32_t agent = 0; observations != nullptr && agent < agents_; ++agent) {
    fpssim::observe(sim, sim.slot_of_player(player(agent)), task_,
                    observations + (world * agents_ + agent) * task_.observation_size);
  }
}

void TaskStep::observe(const Sim& sim, size_t world) const {
  observe_into(sim, world, arrays_.observations);
}

void TaskStep::observe_last(const Sim& sim, size_t world) const {
  observe_into(sim, world, arrays_.final_observations);
}

void TaskStep::open(const Sim& sim) const {
  sim.scratch.tallies.clear();
  for (uint32_t agent = 0; agent < agents_; ++agent)
    sim.scratch.tallies.push_back(open_tally(sim, sim.slot_of_player(player(agent)), task_));
}

void TaskStep::read_actions(const Sim& sim, size_t world, std::vector<Drive>& drives) const {
  drives.clear();
  for (uint32_t agent = 0; arrays_.actions != nullptr && agent < agents_; ++agent) {
    const uint32_t slot = sim.scratch.tallies[agent].slot;
    if (slot == no_slot) continue;
    const float* action = arrays_.actions + (world * agents_ + agent) * task_.actions.size();
    drives.push_back({slot, to_input(task_.actions, action)});
    drives.back().input.fresh = 1;
  }
}

void TaskStep::count_tick(const Sim& sim) {
  for (Tally& tally : sim.scratch.tallies) fpssim::count_tick(sim, tally);
}

void TaskStep::write_ending(size_t row, const fps_ending& ending) const {
  const size_t stride = arrays_.ending_stride;
  std::byte* item = reinterpret_cast<std::byte*>(arrays_.endings) + row * stride;
  std::memcpy(item, &ending, std::min(stride, sizeof ending));
  if (stride > sizeof ending) std::memset(item + sizeof ending, 0, stride - sizeof ending);
}

void TaskStep::close(const Sim& sim, size_t world) const {
  const Game& game = sim.game();
  // Where the outcome is paid, the clock is part of the game: no value is left to estimate.
  const bool is_cut_short = game.end_reason == FPS_END_TIME && !task_.pays_outcome();
  const bool has_ended = !is_playing(game) && !is_cut_short;
  const bool is_out_of_time = is_cut_short || is_out_of_steps(sim);
  size_t row = world * agents_;
  for (Tally& tally : sim.scratch.tallies) {
    double* terms =
        arrays_.reward_terms != nullptr ? arrays_.reward_terms + row * task_.terms.size() : nullptr;
    const double reward = close_tally(sim, tally, task_, terms);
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
