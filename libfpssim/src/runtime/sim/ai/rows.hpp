// The rows that this folder writes. No other includes this file.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim::ai {

// Nobody has these unless the scenario has a brain.
inline Brain& brain(const Sim& sim, uint32_t slot) { return sim.writable(sim.brain(slot)); }
inline Order& order(const Sim& sim, uint32_t slot) { return sim.writable().rows<Order>()[slot]; }
inline Route& route(const Sim& sim, uint32_t slot) { return sim.writable(sim.route(slot)); }

}  // namespace fpssim::ai
