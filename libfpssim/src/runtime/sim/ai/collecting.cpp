
#include "runtime/sim/ai/collecting.hpp"

#include "runtime/sim/ai/edges.hpp"
#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/combat/supplies.hpp"
#include "runtime/sim/space/navmeshes.hpp"
#include "runtime/sim/space/objects.hpp"

namespace fpssim {
namespace {

// m: how far it looks for what it can do without, or for anything among very many pickups.
constexpr float pickup_range = 24;

IndexSet pickups_within(const SimView& sim, Vec3 place, float range) {
  return pickups_near(sim, grown(Bounds{place, place}, range));
}

template <class Matters>
std::optional<Vec3> nearest_pickup(const BrainContext& context, Matters matters) {
  constexpr size_t very_many = 256;
  const Sim& sim = context.sim;
  const std::span<const PickupSpec> specs = sim.objects().pickups;
  const float range = specs.size() > very_many ? pickup_range : unlimited;
  std::optional<Vec3> best;
  for (const uint32_t index : pickups_within(sim, context.feet(), range)) {
    const Pickup& pickup = sim.state.rows<Pickup>()[index];
    const Vec3 place = pickup.position;
    if (pickup.available == 0 ||
        distance(place, context.feet()) >= (best ? distance(*best, context.feet()) : range) ||
        !matters(specs[index], place) || !has_use_for(sim, context.slot, index))
      continue;
    if (is_safe_to_visit(context, place)) best = place;
  }
  return best;
}

}  // namespace

std::optional<Vec3> wanted_pickup(const BrainContext& context) {
  return nearest_pickup(context, [](const PickupSpec&, Vec3) { return true; });
}

std::optional<Vec3> urgent_pickup(const BrainContext& context, std::optional<Vec3> threat) {
  constexpr float near = 12;  // m
  const Weapon* weapon = weapon_in_hand(context.sim, context.slot);
  const float health_left = context.actor().health / context.sim.params(context.slot).health.max;
  const bool is_empty = weapon == nullptr || weapon->ammo == 0;
  return nearest_pickup(context, [&](const PickupSpec& spec, Vec3 place) {
    const float away = distance(place, context.feet());
    const bool is_armor = spec.params.kind == PickupKind::armor;
    const bool is_power_up = spec.params.kind == PickupKind::power_up;
    if (is_empty && spec.params.kind != PickupKind::health && !is_armor && !is_power_up)
      return true;
    if (threat && distance(place, *threat) < 0.6F * away) return false;
    if (spec.params.kind == PickupKind::health)
      return is_badly_hurt(context) || (!threat && away < near && health_left < 0.75F);
    if (spec.effect.key != 0) return !threat && away < pickup_range;
    if (threat || away >= near) return false;
    const auto index = static_cast<uint32_t>(&spec - context.sim.objects().pickups.data());
    const Gain gain = gain_from(context.sim, context.slot, index);
    return gain.is_new_weapon ||
           (is_armor && gain.amount > 0.2F * context.sim.params(context.slot).health.max);
  });
}

bool is_pickup_at(const BrainContext& context, Vec3 place) {
  const std::span<const Pickup> pickups = context.sim.state.rows<Pickup>();
  for (const uint32_t index : pickups_within(context.sim, place, 0)) {
    if (pickups[index].available != 0 && pickups[index].position == place &&
        has_use_for(context.sim, context.slot, index))
      return true;
  }
  return false;
}

bool is_safe_to_visit(const BrainContext& context, Vec3 place) {
  if (is_harmful(context.sim, context.slot, place, place)) return false;
  const Navmesh* navmesh = navmesh_of(context.sim, context.slot);
  if (navmesh == nullptr) return true;
  const std::optional<NavPoint> here = navmesh->locate(navmesh->to_cells(context.feet()));
  const std::optional<NavPoint> there = navmesh->locate(navmesh->to_cells(place));
  return here && there && navmesh->is_safe_trip(*here, *there);
}

bool is_badly_hurt(const BrainContext& context) {
  return context.actor().health < 0.45F * context.sim.params(context.slot).health.max;
}

}  // namespace fpssim
