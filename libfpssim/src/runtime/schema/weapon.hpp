#pragma once

#include "runtime/schema/parameter.hpp"

namespace fpssim {

enum class WeaponKind : int32_t { hitscan, projectile, touch };
enum class Trigger : int32_t { press, hold, charge };

inline constexpr int32_t endless = -1;

struct WeaponParams {
  WeaponKind kind;
  Trigger trigger;
  Ticks interval;
  float damage;
  float range;
  uint32_t mask;
  float knockback;
  float impulse;
  float speed;
  Ticks lifetime;
  float gravity;
  float splash_radius;
  float spread;
  int32_t pellets;
  int32_t magazine;
  int32_t ammo;
  Ticks reload_time;
  float noise;
  Offsets muzzles;

  friend bool operator==(const WeaponParams&, const WeaponParams&) = default;
};

extern const ParamGroup weapon_table;

// The projectiles that the weapon can keep in the air.
int64_t most_in_flight(const WeaponParams& weapon);

}  // namespace fpssim
