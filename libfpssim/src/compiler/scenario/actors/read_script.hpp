#pragma once

#include "compiler/scenario/node.hpp"
#include "compiler/scenario/scenario.hpp"

namespace fpssim {

extern const ParamGroup script_table;

// Gives each actor its lines in order of time, each holding the whole Input from then on.
void read_script(const std::vector<Node>& lines, Scenario& scenario);

inline constexpr size_t max_script_lines = 10'000'000;

// The number of ticks before the line holds.
uint32_t script_tick(const Node& line, int32_t tick_rate);
// Those that it names, or else the first player, if there is one.
std::vector<uint32_t> script_slots(const Node& line, const Scenario& scenario);

}  // namespace fpssim
