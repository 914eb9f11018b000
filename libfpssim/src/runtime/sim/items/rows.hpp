// The rows that this folder writes. No other includes this file.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim::items {

inline std::span<Presence> presence(const Sim& sim, uint32_t slot) {
  return sim.writable().rows_of<Presence>(slot);
}
inline std::span<Breath> breath(const Sim& sim, uint32_t slot) {
  return sim.writable().rows_of<Breath>(slot);
}
inline Zone& zone(const Sim& sim, uint32_t index) { return sim.writable().rows<Zone>()[index]; }
inline Flag& flag(const Sim& sim, uint32_t index) { return sim.writable().rows<Flag>()[index]; }
inline Pickup& pickup(const Sim& sim, uint32_t index) {
  return sim.writable().rows<Pickup>()[index];
}

}  // namespace fpssim::items
