// Finding the actors near a place.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// Puts the living into the grid, if there are enough of them for it to pay.
void index_actors(const SimView& sim, size_t expected_count);

// Visits at least the living actors that extend into the box, in no set order.
template <class Visit>
void for_each_near(const SimView& sim, const Bounds& box, Visit&& visit) {
  const auto if_alive = [&](uint32_t slot) {
    if (sim.actor(slot).alive()) visit(slot);
  };
  if (sim.scratch.grid.active()) return sim.scratch.grid.for_each(box, if_alive);
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) if_alive(slot);
}

// The living actors whose bodies' bounds overlap the box, in id order, in scratch.near.
std::span<const uint32_t> actors_in(const SimView& sim, const Bounds& box);

// Sets each ActorTick's `free_space`, unless there are so many that the grid is in use.
void measure_free_space(const SimView& sim);
void sort_by_id(const SimView& sim, std::span<uint32_t> slots);

}  // namespace fpssim
