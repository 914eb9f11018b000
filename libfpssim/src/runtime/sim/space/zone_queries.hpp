// Who and what is in a zone. `zone` is an index.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// At least those whose bounds overlap the box.
IndexSet zones_near(const SimView& sim, const Bounds& box);
Bounds zone_bounds(const SimView& sim, uint32_t zone);

constexpr uint32_t presence_bit(uint32_t zone) { return 1U << (zone % 32); }
// Which run of 32 zones one of an actor's rows is for.
inline uint32_t presence_run(std::span<const Presence> rows, const Presence& row) {
  return static_cast<uint32_t>(&row - rows.data() + row.shift);
}

// These three are as of the last time that zones acted.
inline bool is_in_zone(const SimView& sim, uint32_t slot, uint32_t zone) {
  const std::span<const Presence> rows = sim.state.rows_of<Presence>(slot);
  return std::ranges::any_of(rows, [&](const Presence& row) {
    return (row.zones & presence_bit(zone)) != 0 && presence_run(rows, row) == zone / 32;
  });
}

// In no set order.
template <class Visit>
void for_each_zone_of(const SimView& sim, uint32_t slot, Visit visit) {
  const std::span<const Presence> rows = sim.state.rows_of<Presence>(slot);
  for (const Presence& row : rows) {
    for (uint32_t bits = row.zones; bits != 0; bits &= bits - 1) {
      const uint32_t zone = 32 * presence_run(rows, row) + std::countr_zero(bits);
      if (zone < sim.objects().zones.size()) visit(zone);
    }
  }
}

// The slots of the living, in order, in scratch.near.
std::span<const uint32_t> actors_in_zone(const SimView& sim, uint32_t zone);

bool overlaps_zone(const SimView& sim, uint32_t zone, const Convex& shape);

// The one control zone that can be scored in now, if they take turns.
const ZoneSpec* zone_in_turn(const SimView& sim);
// Whether it is a control zone that can be scored in now.
bool is_live(const SimView& sim, const ZoneSpec& zone, const ZoneSpec* in_turn);
inline bool is_live(const SimView& sim, const ZoneSpec& zone) {
  return zone.params.kind == ZoneKind::control && is_live(sim, zone, zone_in_turn(sim));
}

}  // namespace fpssim
