#include "sim/collecting.hpp"

#include "sim/pickups.hpp"
#include "sim/route_following.hpp"
#include "sim/weapons.hpp"

namespace fpssim {

std::optional<Vec3> wanted_pickup(const Mind& mind) {
  const Sim& sim = mind.sim;
  const std::span<const Pickup> pickups = sim.state.rows<Pickup>();
  const Navmesh* navmesh = pickups.empty() ? nullptr : navmesh_of(sim, mind.slot);
  std::optional<Vec3> best;
  for (uint32_t index = 0; index < pickups.size(); ++index) {
    const Vec3 place = pickups[index].position;
    if (pickups[index].available == 0 ||
        (best && distance(place, mind.feet()) >= distance(*best, mind.feet())) ||
        !has_use_for(sim, mind.slot, index))
      continue;
    if (navmesh != nullptr) {
      const std::optional<Spot> here = navmesh->locate(navmesh->to_cells(mind.feet()));
      const std::optional<Spot> there = navmesh->locate(navmesh->to_cells(place));
      if (!here || !there || !navmesh->is_safe_trip(*here, *there)) continue;
    }
    best = place;
  }
  return best;
}

bool is_in_need(const Mind& mind) {
  const Weapon* weapon = weapon_in_hand(mind.sim, mind.slot);
  return weapon == nullptr || weapon->ammo == 0 ||
         mind.actor().health < 0.45F * mind.sim.params(mind.slot).health.max;
}

}  // namespace fpssim
