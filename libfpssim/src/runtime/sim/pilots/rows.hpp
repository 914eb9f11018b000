// The rows that this folder writes. No other includes this file.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim::pilots {

inline Pilot& pilot(const Sim& sim, uint32_t slot) { return sim.writable().rows<Pilot>()[slot]; }

inline std::span<float> memory(const Sim& sim, uint32_t slot) {
  const std::span<PolicyMemory> rows = sim.writable().rows_of<PolicyMemory>(slot);
  return {reinterpret_cast<float*>(rows.data()), rows.size()};
}

}  // namespace fpssim::pilots
