// The rows that this folder writes. No other includes this file.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim::recall {

inline std::span<Sound> sounds(const Sim& sim, uint32_t slot) {
  return sim.writable().rows_of<Sound>(slot);
}
inline std::span<Explored> explored(const Sim& sim, uint32_t slot) {
  return sim.writable().rows_of<Explored>(slot);
}
// Players count from 0.
inline std::span<Sighting> sightings(const Sim& sim, uint32_t player) {
  return sim.writable().rows_of<Sighting>(player);
}

}  // namespace fpssim::recall
