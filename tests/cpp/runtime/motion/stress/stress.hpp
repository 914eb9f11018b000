// Random bodies given random inputs at random places, with a judge watching every tick.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/distances.hpp"

namespace fpssim::testing {

struct StressLevel {
  std::string json;
  std::vector<Facet> facets;
  std::vector<Point> bystanders;
};

StressLevel cluttered_level(uint64_t seed);
StressLevel level_from_file(const std::string& path, std::optional<double> scale);

struct StressReport {
  uint64_t ticks = 0;
  uint64_t grounded_ticks = 0;
  double deepest = 0;
  std::vector<std::string> faults;
};

// Plays the episodes numbered from `first`; each depends only on the level and its number.
void stress(const StressLevel& level, uint64_t first, uint64_t ticks, StressReport& report);
// Prints every tick of one episode.
void trace_episode(const StressLevel& level, uint64_t episode);

// Cluttered levels change with every so many episodes.
inline constexpr uint64_t episodes_per_clutter = 1000;
void stress_clutter(uint64_t first, uint64_t ticks, StressReport& report);

}  // namespace fpssim::testing
