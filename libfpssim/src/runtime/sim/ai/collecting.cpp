
#include "runtime/sim/ai/collecting.hpp"

#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/combat/supplies.hpp"
#include "runtime/sim/space/navmeshes.hpp"

namespace fpssim {

std::optional<Vec3> wanted_pickup(const BrainContext& context) {
  const Sim& sim = context.sim;
  const std::span<const Pickup> pickups = sim.state.rows<Pickup>();
  const Navmesh* navmesh = pickups.empty() ? nullptr : navmesh_of(sim, context.slot);
  std::optional<Vec3> best;
  for (uint32_t index = 0; index < pickups.size(); ++index) {
    const Vec3 place = pickups[index].position;
    if (pickups[index].available == 0 ||
        (best && distance(place, context.feet()) >= distance(*best, context.feet())) ||
        !has_use_for(sim, context.slot, index))
      continue;
    if (navmesh != nullptr) {
      const std::optional<NavPoint> here = navmesh->locate(navmesh->to_cells(context.feet()));
      const std::optional<NavPoint> there = navmesh->locate(navmesh->to_cells(place));
      if (!here || !there || !navmesh->is_safe_trip(*here, *there)) continue;
    }
    best = place;
  }
  return best;
}

bool is_in_need(const BrainContext& context) {
  const Weapon* weapon = weapon_in_hand(context.sim, context.slot);
  return weapon == nullptr || weapon->ammo == 0 ||
         context.actor().health < 0.45F * context.sim.params(context.slot).health.max;
}

}  // namespace fpssim
