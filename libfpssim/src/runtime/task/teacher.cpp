#include "runtime/task/teacher.hpp"

#include <algorithm>

#include "runtime/task/actions.hpp"

namespace fpssim {
namespace {

// An action fires as its step begins, so a shot that follows a turn has to wait for the next step.
bool is_still_aiming(const ActionSpec& spec, const Input& mean, int32_t ticks) {
  constexpr float steady = 3;  // degrees
  const bool pitches = std::ranges::count(spec.controls, Control::look_up) != 0;
  const float turn = max(std::fabs(mean.turn_left), pitches ? std::fabs(mean.look_up) : 0);
  return turn * static_cast<float>(ticks) > steady;
}

}  // namespace

void suggest_actions(const Sim& sim, const TaskStep& step, size_t world, float* actions) {
  const ActionSpec& spec = step.task().actions;
  const std::span<InputMean> means = sim.scratch.input_means.first(step.agents());
  std::ranges::fill(means, InputMean{});
  sim.trying([&] {
    for (int32_t i = 0; i < step.task().params.ticks_per_step && is_playing(sim.game()); ++i) {
      step.for_each_agent(
          sim, [&](uint32_t agent, uint32_t slot) { means[agent].note_view(sim.actor(slot)); });
      tick(sim, {});
      step.for_each_agent(sim, [&](uint32_t agent, uint32_t slot) {
        if (std::ranges::count(sim.output.living, slot) == 0) return;
        Input input = sim.input(slot);
        if (is_still_aiming(spec, means[agent].result(), i)) input.fire = 0;
        means[agent].add(input, sim.actor(slot));
      });
    }
  });
  for (size_t agent = 0; agent < means.size(); ++agent)
    to_action(spec, means[agent].result(), actions + (world * means.size() + agent) * spec.size());
}

}  // namespace fpssim
