#include "runtime/sim/space/zone_queries.hpp"

#include <algorithm>

namespace fpssim {

bool is_anyone_in_zone(const SimView& sim, uint32_t zone) {
  const std::span<const uint32_t> living = sim.scratch.living;
  return std::any_of(living.begin(), living.end(),
                     [&](uint32_t slot) { return is_in_zone(sim, slot, zone); });
}

bool overlaps_zone(const SimView& sim, uint32_t zone, const Convex& shape) {
  const ZoneSpec& spec = sim.objects().zones[zone];
  const Convex relative{shape.corners, shifted(shape.solid, -sim.local(spec.position))};
  return overlaps(grown(spec.bounds, 0.001F), bounds_of(relative)) &&
         overlaps(Convex{spec.corners, spec.solid}, relative);
}

}  // namespace fpssim
