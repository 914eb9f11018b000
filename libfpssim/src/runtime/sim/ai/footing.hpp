// Where a walker may step when it is off its route.
#pragma once

#include "runtime/sim/ai/leg.hpp"

namespace fpssim {

// Whether it has lately left its leg, which may therefore no longer be a safe one.
inline bool has_strayed(const SimView& sim, uint32_t slot) {
  return sim.now() < sim.route(slot).strays_until;
}

void note_straying(const Sim& sim, uint32_t slot);

// Whether there is a floor at this horizontal offset from its feet, and no more harm than is worth
// its trouble: a metre's walk, and another for each time that it has been stuck.
bool is_safe_step(const SimView& sim, uint32_t slot, Vec3 offset);

// A move that stops it, if it is carried off the leg toward a drop or into harm.
std::optional<Vec3> brake_at_edge(const SimView& sim, uint32_t slot, const Leg& leg);

// As much of a move as leads to neither.
Vec3 safe_part_of(const SimView& sim, uint32_t slot, const Leg& leg, Vec3 move);

}  // namespace fpssim
