
#include "runtime/sim/space/zone_queries.hpp"

#include <algorithm>

#include "runtime/sim/space/objects.hpp"

namespace fpssim {

bool is_anyone_in_zone(const SimView& sim, uint32_t zone) {
  const std::span<const uint32_t> living = sim.scratch.living;
  return std::any_of(living.begin(), living.end(),
                     [&](uint32_t slot) { return is_in_zone(sim, slot, zone); });
}

bool overlaps_zone(const SimView& sim, uint32_t zone, const Convex& shape) {
  const ZoneSpec& spec = sim.objects().zones[zone];
  const Convex relative{shape.corners, shifted(shape.solid, -zone_position(sim, spec))};
  return sim.is_enabled(spec) && overlaps(grown(spec.bounds, 0.001F), bounds_of(relative)) &&
         overlaps(Convex{spec.corners, spec.solid}, relative);
}

bool is_live(const SimView& sim, const ZoneSpec& zone) {
  const auto counts = [&](const ZoneSpec& each) {
    return each.params.kind == ZoneKind::control && sim.is_enabled(each);
  };
  const Ticks rotation = sim.rules().control_rotation;
  if (!counts(zone) || rotation <= 0) return counts(zone);
  const std::span<const ZoneSpec> zones = sim.objects().zones;
  const uint32_t turns = (std::max(sim.round_ticks(), 1U) - 1) / rotation;
  const int64_t controls = std::ranges::count_if(zones, counts);
  return std::count_if(zones.data(), &zone, counts) == turns % controls;
}

}  // namespace fpssim
