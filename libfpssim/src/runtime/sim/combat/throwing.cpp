#include "runtime/sim/combat/throwing.hpp"

#include "runtime/sim/combat/shots.hpp"
#include "runtime/sim/space/cover.hpp"

namespace fpssim {
namespace {

// In seconds. It solves |offset + gravity t² / 2| = speed t, which is a quadratic in t².
std::optional<float> time_of_arc(const WeaponParams& weapon, Vec3 offset) {
  const float half = square(weapon.speed) - weapon.gravity * offset.z;
  const float discriminant = square(half) - square(weapon.gravity) * length_squared(offset);
  if (half <= 0 || discriminant < 0) return std::nullopt;
  return std::sqrt(2 * length_squared(offset) / (half + std::sqrt(discriminant)));
}

// The view to which `loft` adds enough to give this direction.
Vec3 without_loft(const WeaponParams& weapon, Vec3 direction) {
  const float slope = loft_slope(weapon);
  const float rest = max(1 - square(slope) * (1 - square(direction.z)), 0);
  return normalized(direction * (slope * direction.z + std::sqrt(rest)) - vertical(slope),
                    direction);
}

}  // namespace

std::optional<Vec3> view_for_throw(const SimView& sim, uint32_t slot, const WeaponParams& weapon,
                                   Vec3 point) {
  const Actor& actor = sim.actor(slot);
  const Vec3 muzzle =
      actor.motion.position + muzzle_from_feet(sim, slot, weapon.muzzles.items[0], actor.yaw);
  const float time = time_of_arc(weapon, point - muzzle).value_or(0);
  if (time <= 0 || time > static_cast<float>(flight_time(weapon)) * sim.model.dt)
    return std::nullopt;
  const Vec3 velocity = (point - muzzle) / time + vertical(0.5F * weapon.gravity * time);
  // It may come down a little short.
  Vec3 from = muzzle;
  for (const float share : {0.2F, 0.45F, 0.7F, 0.9F}) {
    const Vec3 to =
        muzzle + velocity * (share * time) - vertical(0.5F * weapon.gravity * square(share * time));
    if (is_covered(sim, ray_between(std::exchange(from, to), to), weapon.mask)) return std::nullopt;
  }
  return without_loft(weapon, normalized(velocity, unit_z));
}

}  // namespace fpssim
