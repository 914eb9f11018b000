#include "runtime/sim/match/drops.hpp"

#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/items/pickups.hpp"
#include "runtime/sim/match/rows.hpp"
#include "runtime/sim/space/cover.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

// The index of a pickup for it that is not out, or else of the one that has lain longest.
std::optional<uint32_t> pickup_for(const SimView& sim, uint32_t slot, uint32_t drop) {
  const Weapon* held = weapon_in_hand(sim, slot);
  if (drop == weapon_drop && (held == nullptr || held->ammo == 0)) return std::nullopt;
  const std::span<const PickupSpec> specs = sim.objects().pickups;
  const std::span<const Pickup> pickups = sim.state.rows<Pickup>();
  std::optional<uint32_t> best;
  for (uint32_t index = 0; index < specs.size(); ++index) {
    if (specs[index].drop != drop || (best && pickups[index].back_at >= pickups[*best].back_at))
      continue;
    if (drop != weapon_drop ||
        is_same_weapon(specs[index].weapon, sim.unchanged_weapon(slot, sim.actor(slot).weapon)))
      best = index;
  }
  return best;
}

}  // namespace

void leave_drops(const Sim& sim, uint32_t slot) {
  const std::span<const uint32_t> drops = sim.profile(slot).drops;
  if (drops.empty()) return;
  const Capsule body = body_of(sim, slot);
  const Ray down{body.feet + vertical(body.radius), -unit_z, 4 * max_coordinate};
  const std::optional<TraceHit> floor =
      trace_cover(sim, down, sim.params(slot).body.collision_mask);
  // One who stood on a rim or a clip has no floor right below its middle.
  const bool stood = sim.actor(slot).motion.grounded != 0;
  if (!stood && !floor) return;
  for (const uint32_t drop : drops) {
    const std::optional<uint32_t> index = pickup_for(sim, slot, drop);
    if (!index) continue;
    const int32_t rounds = drop == weapon_drop ? std::max(weapon_in_hand(sim, slot)->ammo, 0) : 0;
    put_pickup(sim, *index, stood ? body.feet : floor->point, rounds);
    match::status(sim, sim.objects().pickups[*index]) = ObjectStatus::enabled;
  }
}

}  // namespace fpssim
