#pragma once

#include "compiler/scenario/scenario.hpp"
#include "runtime/sim/tick.hpp"

namespace fpssim {

// A copy of a state. Taken from a world it is the block itself; read from bytes it is named
// columns, since the scenario is not known until it is restored.
class Snapshot {
 public:
  Snapshot(ScenarioPtr scenario, const std::byte* state);
  static Snapshot decode(std::string_view bytes);

  std::string encode() const;
  uint32_t tick() const;
  // The block for a world of this model, which may be put in `decoded`. Refuses another level or
  // cast.
  const std::byte* state_for(const Scenario& scenario, std::vector<std::byte>& decoded) const;

 private:
  Snapshot() = default;
  Record columns() const;

  uint64_t scenario_hash_ = 0;
  ScenarioPtr scenario_;
  std::vector<std::byte> block_;
  Record columns_;
};

}  // namespace fpssim
