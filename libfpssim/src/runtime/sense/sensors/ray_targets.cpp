
#include "runtime/sense/sensors/ray_targets.hpp"

#include "runtime/sim/space/hit_shapes.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {

RayTargets::RayTargets(const SimView& sim, uint32_t slot, float range, uint32_t mask,
                       const RayCone& cone)
    : sim_(sim), body_(body_of(sim, slot)), eye_(eye_of(sim, slot)), mask_(mask) {
  constexpr float projectile_radius = 0.15F;
  BoundedList<RayTarget>& ray_targets = sim.scratch.ray_targets;
  ray_targets.clear();
  const auto add = [&](const Solid& solid, SeenClass seen,
                       std::optional<Capsule> core = std::nullopt, const ZoneSpec* hull = nullptr) {
    const float radius = 0.5F * length(extent(bounds_of(solid))) + 0.01F;
    if (length_squared(solid.centre - eye_) <= square(range + radius))
      ray_targets.push_back({solid, radius, seen, core, hull});
  };
  // It lies within `size` of its base. Most things are ruled out before their solid is made.
  const auto may_meet = [&](const Vec3& base, float size) {
    return cone.may_meet(base - eye_, size + 0.02F);
  };
  for (uint32_t other = 0; other < sim.slot_count(); ++other) {
    const Actor& actor = sim.actor(other);
    const BodyParams& body = sim.params(other).body;
    if (!actor.alive() || other == slot || (body.layers & mask) == 0) continue;
    if (!may_meet(actor.motion.position, sideways_reach(body) + max(body.height, body.hit_box.z)))
      continue;
    add(hit_shape_of(sim, other),
        actor.team == sim.actor(slot).team ? SeenClass::ally : SeenClass::enemy,
        core_of(sim, other));
  }
  for_each_prop(sim, grown(Bounds{eye_, eye_}, range), mask,
                [&](uint32_t index) { add(prop_solid(sim, index), SeenClass::prop); });
  for (const Projectile& projectile : sim.state.projectiles())
    add({.centre = projectile.position, .round_radius = projectile_radius}, SeenClass::projectile,
        Capsule{projectile.position});
  const Objects& objects = sim.objects();
  for (size_t i = 0; i < objects.pickups.size(); ++i) {
    const Pickup& pickup = sim.state.rows<Pickup>()[i];
    if (pickup.available != 0 && may_meet(pickup.position, 1))
      add(pickup_solid(pickup),
          pickup_classes.at(static_cast<size_t>(objects.pickups[i].params.kind)),
          Capsule{pickup_solid(pickup).centre});
  }
  for (const ZoneSpec& zone : objects.zones) {
    if (zone.params.kind != ZoneKind::goal || !sim.is_enabled(zone)) continue;
    const Vec3 position = zone_position(sim, zone);
    const Solid solid =
        zone.corners.empty() ? zone.solid : box_solid(centre(zone.bounds), extent(zone.bounds), {});
    // From inside, it would hide everything else.
    if (!contains(zone.bounds, eye_ - position))
      add(shifted(solid, position), SeenClass::goal, std::nullopt,
          zone.corners.empty() ? nullptr : &zone);
  }
}

bool RayTargets::is_crowding_actor(const RayTarget& target) const {
  return (target.seen == SeenClass::ally || target.seen == SeenClass::enemy) &&
         crowds(target.solid, body_);
}

bool RayTargets::meets_hull(const ZoneSpec& zone, const Ray& ray, const SolidHit& hit) const {
  const std::array stretch{ray.at(hit.distance),
                           ray.at(min(hit.exit, ray.length - prop_lead(sim_)))};
  return overlaps({zone.corners, shifted(zone.solid, zone_position(sim_, zone))}, {stretch, {}});
}

std::optional<SolidHit> RayTargets::counted(RayTarget& target, const Ray& ray,
                                            const SolidHit& hit) const {
  if (target.hull != nullptr && !meets_hull(*target.hull, ray, hit)) return std::nullopt;
  if (!target.core) return hit;
  const Capsule& core = *target.core;
  if (!target.is_whole.has_value()) {
    target.is_whole =
        !is_crowding_actor(target) && !may_be_cut(sim_, target.solid, core, eye_, mask_);
  }
  if (*target.is_whole) return hit;
  if (is_crowding_actor(target) && is_spared(target.solid, core, ray, body_, ray.direction))
    return std::nullopt;
  return on_own_side(sim_, core, ray, hit, mask_);
}

bool RayTargets::shortens(RayTarget& target, Vec3 direction, float& distance) const {
  const Ray ray{eye_, direction, distance - (target.seen == SeenClass::prop ? prop_lead(sim_) : 0)};
  std::optional<SolidHit> hit = raycast(target.solid, eye_, direction, ray.length);
  if (hit) hit = counted(target, ray, *hit);
  if (!hit || hit->distance >= distance) return false;
  distance = hit->distance;
  return true;
}

}  // namespace fpssim
