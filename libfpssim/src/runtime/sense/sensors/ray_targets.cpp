
#include "runtime/sense/sensors/ray_targets.hpp"

#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {

std::span<RayTarget> gather_ray_targets(const SimView& sim, uint32_t slot, float range,
                                        uint32_t mask) {
  constexpr float projectile_radius = 0.15F;
  const Vec3 eye = eye_of(sim, slot);
  BoundedList<RayTarget>& ray_targets = sim.scratch.ray_targets;
  ray_targets.clear();
  const auto add = [&](const Solid& solid, SeenClass seen,
                       std::optional<Capsule> core = std::nullopt, const ZoneSpec* hull = nullptr) {
    const float radius = 0.5F * length(extent(bounds_of(solid))) + 0.01F;
    if (length_squared(solid.centre - eye) <= square(range + radius))
      ray_targets.push_back({solid, radius, seen, core, hull});
  };
  for (uint32_t other = 0; other < sim.slot_count(); ++other) {
    const Actor& actor = sim.actor(other);
    if (!actor.alive() || other == slot || (sim.params(other).body.layers & mask) == 0) continue;
    add(hit_shape_of(sim, other),
        actor.team == sim.actor(slot).team ? SeenClass::ally : SeenClass::enemy,
        core_of(sim, other));
  }
  for_each_prop(sim, grown(Bounds{eye, eye}, range), mask,
                [&](uint32_t index) { add(prop_solid(sim, index), SeenClass::prop); });
  for (const Projectile& projectile : sim.state.projectiles())
    add({.centre = projectile.position, .round_radius = projectile_radius}, SeenClass::projectile,
        Capsule{projectile.position});
  const Objects& objects = sim.objects();
  for (size_t i = 0; i < objects.pickups.size(); ++i) {
    const Pickup& pickup = sim.state.rows<Pickup>()[i];
    if (pickup.available != 0)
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
    if (!contains(zone.bounds, eye - position))
      add(shifted(solid, position), SeenClass::goal, std::nullopt,
          zone.corners.empty() ? nullptr : &zone);
  }
  return ray_targets;
}

}  // namespace fpssim
