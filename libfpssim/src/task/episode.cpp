#include "task/episode.hpp"

#include <algorithm>

#include "io/error.hpp"
#include "sense/sensors.hpp"
#include "task/actions.hpp"
#include "task/rewards.hpp"

namespace fpssim {
namespace {

bool is_still_in(const Sim& sim, uint32_t slot) {
  return slot != no_slot && sim.actor(slot).is_left();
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

bool TaskStep::is_out_of_steps(const Sim& sim) const {
  const TaskParams& params = task_.params;
  return params.max_steps >= 0 && sim.now() >= int64_t{params.max_steps} * params.ticks_per_step;
}

bool TaskStep::is_over(const Sim& sim) const {
  if (!is_playing(sim.game()) || is_out_of_steps(sim)) return true;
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

void TaskStep::close(const Sim& sim, size_t world) const {
  const Game& game = sim.game();
  const bool has_ended = !is_playing(game) && game.end_reason != FPS_END_TIME;
  const bool is_out_of_time = game.end_reason == FPS_END_TIME || is_out_of_steps(sim);
  size_t row = world * agents_;
  for (Tally& tally : sim.scratch.tallies) {
    double* terms =
        arrays_.reward_terms != nullptr ? arrays_.reward_terms + row * task_.terms.size() : nullptr;
    const double reward = close_tally(sim, tally, task_, terms);
    const bool terminated = has_ended || !is_still_in(sim, tally.slot);
    if (arrays_.rewards != nullptr) arrays_.rewards[row] = reward;
    if (arrays_.terminated != nullptr) arrays_.terminated[row] = terminated ? 1 : 0;
    if (arrays_.truncated != nullptr)
      arrays_.truncated[row] = !terminated && is_out_of_time ? 1 : 0;
    ++row;
  }
}

}  // namespace fpssim
