#include "runtime/sim/pilots/pilots.hpp"

#include <algorithm>

#include "runtime/sim/pilots/rows.hpp"

namespace fpssim {
namespace {

// A saved game may name one that the scenario no longer has.
const Policy* policy_of(const SimView& sim, uint32_t slot) {
  const uint32_t key = sim.state.rows<Pilot>()[slot].policy;
  if (key == Pilot::no_policy) return nullptr;
  const auto chosen = std::ranges::find(sim.model.policies, key, &Policy::key);
  return chosen != sim.model.policies.end() ? *chosen : sim.profile(slot).policy;
}

bool begins_a_step(const Policy& policy, uint32_t finished_ticks) {
  return finished_ticks % static_cast<uint32_t>(policy.task.params.ticks_per_step) == 0;
}

}  // namespace

void run_policies(const Sim& sim, std::span<const ActorInput> given) {
  for (uint32_t slot = 0; slot < sim.state.rows<Pilot>().size(); ++slot) {
    const Policy* policy = sim.actor(slot).is_in_play() ? policy_of(sim, slot) : nullptr;
    if (policy == nullptr) continue;
    Pilot::Values& command = pilots::pilot(sim, slot).command;
    if (std::ranges::count(given, slot, &ActorInput::slot) != 0) {
      command = {};
    } else if (begins_a_step(*policy, sim.now())) {
      const std::span<float> memory = pilots::memory(sim, slot).first(policy->network.memory_size);
      command = policy->decide(sim, slot, *policy, memory).values;
    }
  }
}

std::optional<Input> policy_input(const SimView& sim, uint32_t slot) {
  const Policy* policy = policy_of(sim, slot);
  if (policy == nullptr) return std::nullopt;
  Input input = policy->task.actions.input_for({sim.state.rows<Pilot>()[slot].command});
  input.fresh = begins_a_step(*policy, sim.now() - 1) ? 1 : 0;
  return input;
}

void set_policy(const Sim& sim, uint32_t slot, uint32_t key) {
  if (sim.model.policies.empty()) return;
  pilots::pilot(sim, slot) = {.policy = key};
  std::ranges::fill(pilots::memory(sim, slot), 0.0F);
}

}  // namespace fpssim
