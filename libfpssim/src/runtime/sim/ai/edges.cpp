

#include "runtime/sim/ai/edges.hpp"

#include <algorithm>

#include "runtime/sim/space/cover.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/shapes.hpp"
#include "runtime/sim/space/zone_queries.hpp"

namespace fpssim {
namespace {

template <class Matters>
bool meets_zone(const SimView& sim, uint32_t slot, Vec3 from, Vec3 to, Matters matters) {
  constexpr float margin = 0.1F;
  const BodyParams& body = sim.params(slot).body;
  const Solid solid =
      cylinder_solid(from + vertical(0.5F * body.height), body.radius + margin, body.height);
  const Bounds around = swept(bounds_of(solid), to - from);
  const std::array path{Vec3{}, to - from};
  const std::span<const ZoneSpec> zones = sim.objects().zones;
  for (const uint32_t i : zones_near(sim, around)) {
    const ZoneSpec& zone = zones[i];
    if (matters(zone.params) && overlaps(zone_bounds(sim, i), around) &&
        notices(zone.params, sim.actor(slot).team, body.layers) &&
        overlaps_zone(sim, i, {path, solid}))
      return true;
  }
  return false;
}

bool hurts(const ZoneParams& zone) { return zone.kind == ZoneKind::hurt && zone.damage > 0; }

bool hurts_or_moves(const ZoneParams& zone) {
  return hurts(zone) || zone.kind == ZoneKind::launch || zone.kind == ZoneKind::teleport;
}

// Whether a platform is overhead that can come down on a body there.
bool is_under_lift(const SimView& sim, uint32_t slot, Vec3 feet) {
  const Bounds body = bounds_of(body_of(sim, slot).at(feet));
  bool is_under = false;
  for_each_platform(sim, swept(body, vertical(max_coordinate)), [&](const MovingMesh& moving) {
    const size_t index = sim.objects().platform_index(moving.owner.object);
    const float underside = moving.mesh->bounds().low.z + moving.offset.z;
    const float at_start = underside - sim.state.rows<Platform>()[index].offset.z;
    for (const Vec3 waypoint : sim.objects().platforms[index].waypoints)
      is_under |= underside > centre(body).z && at_start + waypoint.z < body.high.z;
  });
  return is_under;
}

// The height of ground to stand on within `change` of the point's.
std::optional<float> ground_near(const SimView& sim, uint32_t slot, Vec3 point, float change) {
  const ActorParams& params = sim.params(slot);
  const Ray down{point + vertical(change), -unit_z, 2 * change};
  const TriangleMesh& level = sim.geometry().mesh;
  const auto hit =
      level.raycast(down.origin, down.direction, down.length, params.body.collision_mask);
  if (!hit) {
    // A platform or a prop is taken to be level.
    return is_obstructed(sim, down, params.body.collision_mask) ? std::optional(point.z)
                                                                : std::nullopt;
  }
  if (std::fabs(level.triangles()[hit->triangle].normal.z) < params.slopes.stand)
    return std::nullopt;
  return down.origin.z - hit->distance;
}

}  // namespace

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

bool is_harmful(const SimView& sim, uint32_t slot, Vec3 from, Vec3 to) {
  return meets_zone(sim, slot, from, to, hurts);
}

float safe_distance(const SimView& sim, uint32_t slot, Vec3 way, float wanted) {
  const ActorParams& params = sim.params(slot);
  const float radius = params.body.radius;
  const Vec3 feet = sim.actor(slot).motion.position;
  const int strides = 1 + static_cast<int>(min(wanted / (2.5F * radius), 15));
  const float stride = wanted / static_cast<float>(strides);
  const Vec3 waist = vertical(0.5F * params.body.height);
  const float change = params.movement.max_step_height + 0.5F * stride;
  // The ground is tried under each foot in turn, which keeps the body off a ledge beside it.
  Vec3 foot = cross(unit_z, way) * (0.6F * radius);
  Vec3 from = feet;
  for (int i = 0; i < strides; ++i, foot = -foot) {
    const float so_far = static_cast<float>(i) * stride;
    Vec3 to = from + way * stride;
    if (params.movement.mode != MovementMode::fly) {
      const std::optional<float> ground = ground_near(sim, slot, to + foot, change);
      if (!ground) return so_far;
      to.z = *ground;
    }
    if (is_obstructed(sim, ray_between(from + waist, to + waist), params.body.collision_mask) ||
        meets_zone(sim, slot, to - way * (i == 0 ? 0 : stride), to, hurts_or_moves))
      return so_far;
    if (is_under_lift(sim, slot, to) && !is_under_lift(sim, slot, from)) return so_far;
    from = to;
  }
  return wanted;
}

bool is_near_zone(const SimView& sim, uint32_t slot, float reach) {
  const Bounds around = grown(bounds_of(body_of(sim, slot)), reach);
  for (const uint32_t index : zones_near(sim, around)) {
    const ZoneKind kind = sim.objects().zones[index].params.kind;
    if (kind >= ZoneKind::hurt && kind <= ZoneKind::teleport &&
        overlaps(zone_bounds(sim, index), around))
      return true;
  }
  return false;
}

}  // namespace fpssim
