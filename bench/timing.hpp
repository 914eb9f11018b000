#pragma once

#include <span>

#include "contest.hpp"

namespace fpssim::bench {

// Each contest is one benchmark, and each repetition of it a round.
void time_contests(std::span<Contest> contests);

}  // namespace fpssim::bench
