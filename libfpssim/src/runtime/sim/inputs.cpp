

#include "runtime/sim/inputs.hpp"

#include <algorithm>

#include "runtime/sim/ai/brains.hpp"
#include "runtime/sim/ai/clues.hpp"
#include "runtime/sim/ai/perception.hpp"
#include "runtime/sim/ai/right_of_way.hpp"
#include "runtime/sim/bodies/actor_bodies.hpp"
#include "runtime/sim/combat/health.hpp"
#include "runtime/sim/combat/weapons.hpp"
#include "runtime/sim/pilots/pilots.hpp"
#include "runtime/sim/space/nearby.hpp"

namespace fpssim {
namespace {

const Input* scripted_input(const SimView& sim, uint32_t slot) {
  if (!sim.model.has_script || slot >= sim.model.actors.size()) return nullptr;
  const std::span<const ScriptLine> script = sim.model.actors[slot].script;
  const auto later =
      std::partition_point(script.begin(), script.end(),
                           [&](const ScriptLine& line) { return line.from_tick < sim.now(); });
  return later == script.begin() ? nullptr : &std::prev(later)->input;
}

void take_given_inputs(const Sim& sim, std::span<const ActorInput> given) {
  const std::span<AppliedInput> applied = sim.output.inputs;
  std::ranges::fill(applied, AppliedInput{});
  std::ranges::fill(sim.scratch.actor_ticks, ActorTick{});
  for (const auto& [slot, input] : given) {
    if (sim.actor(slot).alive()) {
      applied[slot].input = input;
      applied[slot].given = true;
    }
  }
  measure_free_space(sim);
}

void finish_input(const Sim& sim, uint32_t slot) {
  forget_hurt(sim, slot);
  if (sim.input(slot).fresh == 0) return;
  release_buttons(sim, slot);
  release_trigger(sim, slot);
}

}  // namespace

void take_input_alone(const Sim& sim, const ActorInput& given) {
  take_given_inputs(sim, {&given, 1});
  sim.scratch.living = {&given.slot, sim.actor(given.slot).alive() ? 1U : 0U};
  for (const uint32_t slot : sim.scratch.living) finish_input(sim, slot);
}

void choose_inputs(const Sim& sim, std::span<const ActorInput> given) {
  take_given_inputs(sim, given);
  if (!sim.state.rows<Brain>().empty()) {
    find_minority(sim);
    find_spotters_and_listeners(sim);
    note_route_progress(sim);
  }
  const bool has_policies = !sim.model.policies.empty();
  InputBuilder builder(sim);
  for (const uint32_t slot : sim.scratch.living) {
    AppliedInput& own = sim.output.inputs[slot];
    const Input* script = own.given ? nullptr : scripted_input(sim, slot);
    if (script != nullptr) own.input = *script;
    bool acts = !own.given && script == nullptr;
    if (const auto played = acts && has_policies ? policy_input(sim, slot) : std::nullopt) {
      own.input = *played;
      acts = false;
    }
    // A player's brain rests while an agent plays, unless it is the teacher. An enemy's, or one
    // under a script, still perceives and changes state.
    if (sim.profile(slot).machine != nullptr) {
      if (acts) {
        builder.add(slot, think(sim, slot));
      } else if (own.given && sim.model.task.params.teacher) {
        think(sim, slot);
      } else if (script != nullptr || (own.given && sim.actor(slot).seat == 0)) {
        watch(sim, slot);
      } else {
        stop_looking(sim, slot);
      }
    }
    finish_input(sim, slot);
  }
  builder.finish();
}

}  // namespace fpssim
