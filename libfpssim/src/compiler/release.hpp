#pragma once

#include <cstdint>

namespace fpssim {

extern const char* const release;
// Rises once in each release that corrects the results of a simulation.
extern const uint32_t rules_revision;

}  // namespace fpssim
