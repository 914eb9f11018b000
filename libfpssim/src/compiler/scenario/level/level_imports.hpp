// What came with a scenario's levels besides their surfaces: objects, triggers and gravity.
#pragma once

#include <nlohmann/json.hpp>

#include "compiler/scenario/level/read_level_parts.hpp"
#include "compiler/scenario/scenario.hpp"

namespace fpssim {

class LevelImports {
 public:
  // After the scenario's own objects, and its levels' geometry.
  LevelImports(std::span<const LevelEntry> entries, const Scenario& scenario);
  LevelImports(const LevelImports&) = delete;
  LevelImports& operator=(const LevelImports&) = delete;

  // One for each level, with lists such as "zones".
  std::span<const Node> nodes() const { return nodes_; }

  // For a scenario that gives no `rules.gravity`. Levels that disagree get a note instead.
  void apply_gravity(Scenario& scenario) const;

 private:
  std::vector<Json> documents_;
  std::vector<Node> nodes_;
};

}  // namespace fpssim
