

#include "runtime/sim/ai/edges.hpp"

#include <algorithm>

#include "runtime/sim/space/cover.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {

bool has_floor_at(const SimView& sim, uint32_t slot, Vec3 offset) {
  const Capsule body = body_of(sim, slot);
  // As far up and down as stairs or a steep ramp can lead.
  const float change = sim.params(slot).movement.max_step_height + 1.2F * length(offset);
  const float rise = min(change, body.height);
  return is_obstructed(sim,
                       {body.feet + offset + vertical(rise), -unit_z, rise + change + body.radius},
                       sim.params(slot).body.collision_mask);
}

float coasting_distance(const SimView& sim, uint32_t slot, Vec3 way) {
  const ActorParams& params = sim.params(slot);
  const bool thrusts = params.movement.mode == MovementMode::thrust;
  const float slowing = max(thrusts ? params.movement.drag : params.movement.damping, 1);
  const float speed = max(dot(sim.actor(slot).motion.velocity, way), 0);
  return speed * (1 / slowing + 2 * sim.model.dt) + 0.25F * params.body.radius;
}

bool would_coast_off_edge(const SimView& sim, uint32_t slot, Vec3 way) {
  const Motion& motion = sim.actor(slot).motion;
  const ActorParams& params = sim.params(slot);
  if (motion.grounded == 0) return false;
  const float ahead = coasting_distance(sim, slot, way);
  // Beyond a wall there may be no floor, and no danger either.
  const Vec3 waist = motion.position + vertical(0.5F * params.body.height);
  return !has_floor_at(sim, slot, way * ahead) &&
         !is_obstructed(sim, {waist, way, ahead}, params.body.collision_mask);
}

bool is_near_zone(const SimView& sim, uint32_t slot, float reach) {
  const Bounds around = grown(bounds_of(body_of(sim, slot)), reach);
  return std::ranges::any_of(sim.objects().zones, [&](const ZoneSpec& zone) {
    return zone.params.kind >= ZoneKind::hurt && zone.params.kind <= ZoneKind::teleport &&
           overlaps(shifted(zone.bounds, zone_position(sim, zone)), around);
  });
}

}  // namespace fpssim
