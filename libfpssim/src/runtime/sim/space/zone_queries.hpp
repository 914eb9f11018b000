// Who and what is in a zone. `zone` is an index.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

constexpr uint32_t presence_bit(uint32_t zone) { return 1U << (zone % 32); }

// As of the last time that zones acted.
inline bool is_in_zone(const SimView& sim, uint32_t slot, uint32_t zone) {
  return (sim.state.rows_of<Presence>(slot)[zone / 32].zones & presence_bit(zone)) != 0;
}
// Likewise, during a tick.
bool is_anyone_in_zone(const SimView& sim, uint32_t zone);

bool overlaps_zone(const SimView& sim, uint32_t zone, const Convex& shape);

// Whether it is a control zone that can be scored in now.
bool is_live(const SimView& sim, const ZoneSpec& zone);

}  // namespace fpssim
