#pragma once

#include "compiler/scenario/level/endless_level.hpp"
#include "host/memory/host_arena.hpp"
#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// The endless level that one world is on.
class LevelSlot final : public LevelSource {
 public:
  explicit LevelSlot(const Scenario& scenario) : scenario_(&scenario) {}

  const Level& level(uint32_t number) override {
    if (held_ == nullptr || held_->number() != number)
      held_ = std::make_shared<const EndlessLevel>(*scenario_, number);
    return held_->level();
  }

 private:
  const Scenario* scenario_;
  std::shared_ptr<const EndlessLevel> held_;
};

// One thread's memory for running the states of a scenario.
class Workspace {
 public:
  explicit Workspace(const Scenario& scenario, const fps_allocator& allocator = {})
      : scenario_(scenario),
        own_level_(std::allocate_shared<LevelSlot>(HostAllocator<LevelSlot>(allocator), scenario)),
        arena_(allocator),
        scratch_(scenario, arena_),
        output_(scenario, arena_) {
    scratch_.endless_levels = own_level_.get();
  }

  // For a state that it has not just been working on, or that has been overwritten. One of
  // many that take turns brings its own slot.
  Sim load(std::byte* state, LevelSlot* level = nullptr) {
    scratch_.endless_levels = level != nullptr ? level : own_level_.get();
    const Sim loaded = sim(state);
    load_scratch(loaded);
    return loaded;
  }
  // For the one that it has.
  Sim sim(std::byte* state) { return {scenario_, state, scratch_, output_}; }

 private:
  const Scenario& scenario_;
  std::shared_ptr<LevelSlot> own_level_;  // so that the scratch still finds it after a move
  HostArena arena_;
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
