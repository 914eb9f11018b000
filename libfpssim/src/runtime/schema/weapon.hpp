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
  float lift;
  float splash_share;
  float loft;
  float bounce;
  Ticks fuse;
  Vec3 falloff;  // near, far and share; zero for none
  int32_t pierce;
  float recoil;
  float side_recoil;
  float bloom;
  float max_bloom;
  Ticks bloom_time;
  float bloom_per_speed;
  Ticks switch_time;
  int32_t max_ammo;
  uint32_t ammo_type;  // the label of its name, or 0
  uint32_t name;       // likewise
  bool has_own_name;   // its name is not that of a built-in
  Offsets muzzles;

  friend bool operator==(const WeaponParams&, const WeaponParams&) = default;
};

extern const ParamGroup weapon_table;

// Whether an actor who carries the one gets only rounds from the other.
bool is_same_weapon(WeaponParams a, WeaponParams b);

// The most rounds that it can be carried with.
constexpr int32_t most_ammo(const WeaponParams& weapon) {
  return weapon.ammo == endless || weapon.ammo > weapon.max_ammo ? weapon.ammo : weapon.max_ammo;
}

// Until a projectile that hits nothing is gone.
constexpr Ticks flight_time(const WeaponParams& weapon) {
  return weapon.fuse != never ? weapon.fuse : weapon.lifetime;
}

// The share of its damage that is left after so many metres.
float falloff_at(const WeaponParams& weapon, float distance);

// The projectiles that the weapon can keep in the air.
int64_t most_in_flight(const WeaponParams& weapon);

}  // namespace fpssim
