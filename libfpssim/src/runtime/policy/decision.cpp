#include "runtime/policy/decision.hpp"

#include <algorithm>

#include "runtime/policy/network.hpp"
#include "runtime/sense/sensors.hpp"
#include "runtime/task/actions.hpp"

namespace fpssim {
namespace {

size_t best_choice(std::span<const float> scores) {
  return std::ranges::max_element(scores) - scores.begin();
}

// By the softmax of the scores.
size_t draw_choice(std::span<const float> scores, Random& random) {
  const float best = scores[best_choice(scores)];
  float left = 0;
  for (const float score : scores) left += exponential(score - best);
  left *= random.unit();
  for (size_t choice = 0; choice < scores.size(); ++choice) {
    left -= exponential(scores[choice] - best);
    if (left < 0) return choice;
  }
  return best_choice(scores);
}

}  // namespace

uint32_t score_count(const ActionSpec& actions) {
  uint32_t count = 0;
  for (size_t i = 0; i < actions.size(); ++i) count += choice_count(actions, i);
  return count;
}

Command decide(const SimView& sim, uint32_t slot, const Policy& policy, std::span<float> memory) {
  const std::span<float> values = sim.scratch.network_values;
  observe(sim, slot, policy.task, values.data());
  std::span<const float> output = run_network(policy.network, values, memory);
  const ActionSpec& actions = policy.task.actions;
  const bool gives_scores = output.size() == score_count(actions);
  Random random = sim.random(Stream::policy, sim.actor(slot).id, sim.now());
  std::array<float, control_names.size()> action{};
  for (size_t i = 0; i < actions.size(); ++i) {
    const uint32_t count = choice_count(actions, i);
    const std::span<const float> own = output.first(gives_scores ? count : 1);
    output = output.subspan(own.size());
    if (gives_scores) {
      action[i] = static_cast<float>(policy.samples ? draw_choice(own, random) : best_choice(own));
    } else {
      action[i] = count == 0 ? own[0] : clamp(own[0] + 0.5F, 0, static_cast<float>(count - 1));
    }
  }
  return command_for(actions, action.data());
}

}  // namespace fpssim
