#include "runtime/sim/space/zone_queries.hpp"

#include <algorithm>

#include "runtime/sim/space/objects.hpp"

namespace fpssim {
namespace {

bool can_be_controlled(const SimView& sim, const ZoneSpec& zone) {
  return zone.params.kind == ZoneKind::control && sim.is_enabled(zone);
}

// Returns false if the list has no room for them all.
bool list_occupants(const SimView& sim) {
  BoundedList<Occupant>& list = sim.scratch.occupants;
  const std::span<uint32_t> firsts = sim.scratch.first_occupants;
  list.clear();
  std::ranges::fill(firsts, 0);
  bool fits = list.capacity() > 0;
  // Backward, so that each zone's list is in the order of slots.
  for (uint32_t slot = sim.slot_count(); fits && slot-- > 0;) {
    for_each_zone_of(sim, slot, [&](uint32_t zone) {
      fits = fits && list.size() < list.capacity();
      if (!fits) return;
      list.push_back({slot, firsts[zone]});
      firsts[zone] = static_cast<uint32_t>(list.size());
    });
  }
  return fits;
}

}  // namespace

Bounds zone_bounds(const SimView& sim, uint32_t zone) {
  const ZoneSpec& spec = sim.objects().zones[zone];
  return shifted(spec.bounds, zone_position(sim, spec));
}

IndexSet zones_near(const SimView& sim, const Bounds& box) {
  // Wider than the rounding in `overlaps_zone`, anywhere in a level.
  return sim.scratch.zone_grid.near(grown(box, 0.02F), sim.objects().zones.size(),
                                    [&](uint32_t zone) { return zone_bounds(sim, zone); });
}

std::span<const uint32_t> actors_in_zone(const SimView& sim, uint32_t zone) {
  Scratch& scratch = sim.scratch;
  if (!scratch.are_occupants_listed) scratch.are_occupants_listed = list_occupants(sim);
  scratch.near.clear();
  const auto add = [&](uint32_t slot) {
    if (sim.actor(slot).alive() && (scratch.near.empty() || scratch.near.back() != slot))
      scratch.near.push_back(slot);
  };
  if (*scratch.are_occupants_listed) {
    for (uint32_t each = scratch.first_occupants[zone]; each != 0;
         each = scratch.occupants[each - 1].next)
      add(scratch.occupants[each - 1].slot);
  } else {
    for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
      if (is_in_zone(sim, slot, zone)) add(slot);
    }
  }
  return scratch.near;
}

bool overlaps_zone(const SimView& sim, uint32_t zone, const Convex& shape) {
  const ZoneSpec& spec = sim.objects().zones[zone];
  const Convex relative{shape.corners, shifted(shape.solid, -zone_position(sim, spec))};
  return sim.is_enabled(spec) && overlaps(grown(spec.bounds, 0.001F), bounds_of(relative)) &&
         overlaps(Convex{spec.corners, spec.solid}, relative);
}

const ZoneSpec* zone_in_turn(const SimView& sim) {
  const Ticks rotation = sim.rules().control_rotation;
  if (rotation <= 0) return nullptr;
  const std::span<const ZoneSpec> zones = sim.objects().zones;
  const auto counts = [&](const ZoneSpec& zone) { return can_be_controlled(sim, zone); };
  const auto count = static_cast<uint32_t>(std::ranges::count_if(zones, counts));
  uint32_t turn = (std::max(sim.round_ticks(), 1U) - 1) / rotation % std::max(count, 1U);
  for (const ZoneSpec& zone : zones) {
    if (counts(zone) && turn-- == 0) return &zone;
  }
  return nullptr;
}

bool is_live(const SimView& sim, const ZoneSpec& zone, const ZoneSpec* in_turn) {
  return can_be_controlled(sim, zone) && (in_turn == nullptr || in_turn == &zone);
}

}  // namespace fpssim
