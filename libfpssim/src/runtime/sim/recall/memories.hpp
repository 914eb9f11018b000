// What actors have heard, where players have looked and whom they have seen, for sensors. Without
// room in the state, none of these does anything.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// The tick's noises. Of one maker's noises of one kind, an actor keeps only the latest.
void remember_sounds(const Sim& sim);
void forget_sounds(const Sim& sim, uint32_t slot);

// Marks the places that the players see, on every fourth tick.
void explore(const Sim& sim);
void forget_places(const Sim& sim, uint32_t slot);

// Notes where the players see other actors, every few ticks.
void gather_sightings(const Sim& sim);
void forget_sightings_of(const Sim& sim, uint32_t slot);

}  // namespace fpssim
