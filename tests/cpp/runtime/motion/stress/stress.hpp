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
  std::string objects;  // members of the scenario: props, platforms and zones
};

StressLevel cluttered_level(uint64_t seed);
// The same with ladders, water, props and platforms. Some bodies on it move in quake mode.
StressLevel furnished_level(uint64_t seed);
// Its fixed geometry alone: the judge knows nothing of teleporters, launch pads or doors.
StressLevel level_from_file(const std::string& path, std::optional<double> scale);

struct StressReport {
  uint64_t ticks = 0;
  uint64_t grounded_ticks = 0;
  uint64_t climbing_ticks = 0;
  uint64_t swimming_ticks = 0;
  uint64_t jostled_ticks = 0;  // beside something that moved
  double deepest = 0;
  std::vector<std::string> faults;
};

// Plays the episodes numbered from `first`; each depends only on the level and its number.
void stress(const StressLevel& level, uint64_t first, uint64_t ticks, StressReport& report);
// Prints every tick of one episode.
void trace_episode(const StressLevel& level, uint64_t episode);

// Cluttered levels change with every so many episodes.
inline constexpr uint64_t episodes_per_clutter = 1000;
using LevelMaker = StressLevel (*)(uint64_t seed);
void stress_clutter(LevelMaker make, uint64_t first, uint64_t ticks, StressReport& report);

}  // namespace fpssim::testing
