// Who goes first where walkers meet, and where the others go to let it by.
//
// Whoever is nearer to its goal goes first. A walker that is pressed by somebody who goes first
// takes on that one's leader and its right of way, so a whole queue backs out of a passage for one
// walker. The leader only gains on those who make way for it, so every jam ends.
#pragma once

#include "runtime/sim/ai/avoidance.hpp"

namespace fpssim {

// Notes where everybody is going, before any brain changes its route.
void note_route_progress(const Sim& sim);

// All agree on this order.
bool goes_before(const SimView& sim, uint32_t a, uint32_t b);

inline bool is_making_way(const SimView& sim, uint32_t slot) {
  return sim.now() < sim.route(slot).makes_way_until;
}

// Joins those who make way, if it is pressed by one of `first`, who all go before it.
void heed_pressure(const Sim& sim, uint32_t slot, std::span<const uint32_t> first);

// The move that keeps it out of its leader's way: aside where there is room, and otherwise back
// along the leader's route. Nothing if it may go on along its own.
std::optional<Vec3> way_for_leader(const Sim& sim, uint32_t slot, const Leg& leg);

}  // namespace fpssim
