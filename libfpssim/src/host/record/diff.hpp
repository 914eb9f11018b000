#pragma once

#include "host/record/verify.hpp"

namespace fpssim {

// Where the second replay first parts from the first.
Verdict diff(const Replay& a, const Replay& b, const Progress& progress);

}  // namespace fpssim
