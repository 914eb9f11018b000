// The rows that this folder writes. No other includes this file.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim::triggers {

inline std::span<Timer> timers(const Sim& sim) { return sim.writable().rows<Timer>(); }
inline TriggerState& state(const Sim& sim, uint32_t index) {
  return sim.writable().rows<TriggerState>()[index];
}

}  // namespace fpssim::triggers
