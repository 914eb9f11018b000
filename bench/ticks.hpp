// Whole ticks of a scenario that plays itself, one tick to a call, through the public header.
#pragma once

#include "contest.hpp"

namespace fpssim::bench {

Contest tick_contest(const char* source);
// Two threads against one.
Contest batch_contest(const char* source);

}  // namespace fpssim::bench
