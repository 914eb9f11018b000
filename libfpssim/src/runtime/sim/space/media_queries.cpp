#include "runtime/sim/space/media_queries.hpp"

#include "runtime/motion/strokes.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/shapes.hpp"
#include "runtime/sim/space/zone_queries.hpp"

namespace fpssim {

Media media_in(const SimView& sim, const ActorParams& params, int32_t team, const Bounds& box) {
  BoundedList<Medium>& media = sim.scratch.media;
  media.clear();
  if (!feels_media(params)) return media;
  if (!sim.objects().has_media) return media;
  for (const uint32_t index : zones_near(sim, box)) {
    const ZoneSpec& zone = sim.objects().zones[index];
    if (!is_medium(zone)) continue;
    const Medium medium = medium_at(zone, index, zone_position(sim, zone));
    if (overlaps(medium.bounds, box) && sim.is_enabled(zone) &&
        notices(zone.params, team, params.body.layers))
      media.push_back(medium);
  }
  return media;
}

Immersion immersion_of(const SimView& sim, uint32_t slot) {
  if (!sim.objects().has_media || !sim.actor(slot).alive()) return {};
  const Motion& motion = sim.actor(slot).motion;
  const Bounds column = swept(bounds_of(body_of(sim, slot)), vertical(max_coordinate));
  return immersion_of(media_in(sim, sim.params(slot), sim.actor(slot).team, column),
                      sim.params(slot).body, motion.position, motion.crouched != 0);
}

bool is_climbing(const SimView& sim, uint32_t slot, const Immersion& immersion) {
  const Actor& actor = sim.actor(slot);
  const Motion& motion = actor.motion;
  return immersion.ladder_top && !immersion.swims() &&
         (motion.grounded == 0 || motion.sliding != 0) &&
         can_hold_on(sim.params(slot).movement, motion, actor.slip_ticks != 0);
}

bool is_held_by_medium(const SimView& sim, uint32_t slot) {
  const Immersion immersion = immersion_of(sim, slot);
  return immersion.swims() || is_climbing(sim, slot, immersion);
}

float breath_share(const SimView& sim, uint32_t slot) {
  const std::span<const Breath> rows = sim.state.rows_of<Breath>(slot);
  if (rows.empty() || rows[0].ticks_under == 0) return 1;
  const Ticks breath = sim.params(slot).health.breath;
  return max(1 - static_cast<float>(rows[0].ticks_under) / max(static_cast<float>(breath), 1), 0);
}

}  // namespace fpssim
