// Medians over the rounds of each contest. A ratio is the peer's time over fpssim's in one round.
#pragma once

#include <span>
#include <string>

#include "contest.hpp"

namespace fpssim::bench {

void print_table(std::span<const Contest> contests);
void write_json(std::span<const Contest> contests, const std::string& path);

}  // namespace fpssim::bench
