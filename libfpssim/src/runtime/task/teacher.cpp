#include "runtime/task/teacher.hpp"

#include <algorithm>

#include "runtime/task/actions.hpp"

namespace fpssim {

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
        if (std::ranges::count(sim.output.living, slot) != 0)
          means[agent].add(sim.input(slot), sim.actor(slot));
      });
    }
  });
  for (size_t agent = 0; agent < means.size(); ++agent)
    to_action(spec, means[agent].result(), actions + (world * means.size() + agent) * spec.size());
}

}  // namespace fpssim
