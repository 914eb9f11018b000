// The rows that this folder writes. No other includes this file.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim::logic {

inline double& variable(const Sim& sim, const double& value) { return sim.writable(value); }
inline std::span<UserBytes> user_bytes(const Sim& sim) { return sim.writable().rows<UserBytes>(); }

}  // namespace fpssim::logic
