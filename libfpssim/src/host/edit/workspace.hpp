#pragma once

#include "compiler/scenario/scenario.hpp"
#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// One thread's memory for running the states of a scenario.
class Workspace {
 public:
  explicit Workspace(const Scenario& scenario)
      : scenario_(scenario), scratch_(scenario, arena_), output_(scenario, arena_) {}

  // For a state that it has not just been working on, or that has been overwritten.
  Sim load(std::byte* state) {
    const Sim loaded = sim(state);
    load_scratch(loaded);
    return loaded;
  }
  // For the one that it has.
  Sim sim(std::byte* state) { return {scenario_, state, scratch_, output_}; }

 private:
  const Scenario& scenario_;
  HeapArena arena_;
  Scratch scratch_;
  TickOutput output_;
};

// The host makes every Sim with a Workspace, so its model is part of a Scenario.
inline const Scenario& scenario_of(const SimView& sim) {
  return static_cast<const Scenario&>(sim.model);
}

template <class Work>
void undone_if_it_throws(const Sim& sim, Work work) {
  const std::span<std::byte> before = sim.scratch.spare_state;
  std::copy_n(sim.state.data(), before.size(), before.data());
  try {
    work();
  } catch (...) {
    sim.writable().copy_from(before.data());
    load_scratch(sim);
    throw;
  }
}

}  // namespace fpssim
