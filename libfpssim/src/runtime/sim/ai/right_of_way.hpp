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

// As of then.
inline bool has_route(const SimView& sim, uint32_t slot) {
  return sim.scratch.actor_ticks[slot].progress.direction != Vec3{};
}

// All agree on this order.
bool goes_before(const SimView& sim, uint32_t a, uint32_t b);

inline bool is_making_way(const SimView& sim, uint32_t slot) {
  return sim.now() < sim.route(slot).makes_way_until;
}

inline bool is_backing_out(const SimView& sim, uint32_t slot) {
  return is_making_way(sim, slot) && sim.route(slot).backs_out != 0;
}

// Whether `other` is close ahead of it, and in its way.
bool presses_on(const SimView& sim, uint32_t slot, uint32_t other);

// Joins those who make way, if it is pressed by one of `first`, who all go before it.
void heed_pressure(const Sim& sim, uint32_t slot, std::span<const uint32_t> first);

// A walker that another pins in a corner cannot give way, so for a moment it is given room.
void note_if_pinned(const Sim& sim, uint32_t slot, uint32_t other);

inline bool is_pinned(const SimView& sim, uint32_t slot) {
  return sim.now() < sim.route(slot).pinned_until;
}

struct Yield {
  Vec3 move;
  bool backs_out = false;  // along the leader's route, for want of room beside it
};
// How it keeps out of its leader's way. Nothing if it may go on along its own route.
std::optional<Yield> yield_to_leader(const SimView& sim, uint32_t slot, const Leg& leg);

}  // namespace fpssim
