
#include "runtime/schema/weapon.hpp"

#include <algorithm>

#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;
using Group = WeaponParams;

constexpr std::array<Text, 3> kinds{"hitscan", "projectile", "touch"};
constexpr std::array<Text, 3> triggers{"press", "hold", "charge"};

constexpr std::array params{
    custom("base", "A built-in weapon to start from.", "text"),
    custom("name", "What events call it; by default the built-in that it started from.", "text"),
    choice(FPSSIM_KEY(kind), 0, kinds, "How a shot reaches its victim."),
    choice(FPSSIM_KEY(trigger), 0, triggers, "How `fire` makes it shoot."),
    duration(FPSSIM_KEY(interval), 0, "The wait between shots, or the time to charge."),
    real(FPSSIM_KEY(damage), 1, 0, 1e9, "", "Of each pellet."),
    real(FPSSIM_KEY(range), 1000, 0, 1e5, "m", "Of the aiming ray; for `touch`, between bodies."),
    layers(FPSSIM_KEY(mask), all_layers, "Layers that stop the shot."),
    real(FPSSIM_KEY(knockback), 0, 0, max_speed, "m/s", "Given to the victim."),
    real(FPSSIM_KEY(lift), 0, 0, 1, "",
         "With 0 knockback is level, and with 1 in three dimensions."),
    vector(FPSSIM_KEY(falloff), {}, 0, 1e5, "",
           "[near, far, share]: full damage to `near` metres, and `share` from `far` on."),
    whole(FPSSIM_KEY(pierce), 0, 0, 255, "Bodies that a shot passes through."),
    real(FPSSIM_KEY(impulse), 0, 0, 1e9, "N·s", "Given to a prop that it hits."),
    offsets(FPSSIM_KEY(muzzles), {0.4F, 0.15F, 1.5F},
            "Offsets [forward, right, up] from the feet, used in turn."),
    real(FPSSIM_KEY(speed), 10, 0.001, 10'000, "m/s", "Of a projectile."),
    duration(FPSSIM_KEY(lifetime), 5, "Of a projectile."),
    real(FPSSIM_KEY(gravity), 0, -1000, 1000, "m/s²", "Pulls a projectile down."),
    real(FPSSIM_KEY(loft), 0, -80, 80, "degrees", "How far above a level aim a projectile starts."),
    real(FPSSIM_KEY(bounce), 0, 0, 1, "",
         "The share of its speed that a projectile keeps at a surface; with 0 it hits there."),
    duration(FPSSIM_KEY(fuse), null,
             "A projectile bursts after this long, whatever its `lifetime`."),
    real(FPSSIM_KEY(splash_radius), 0, 0, 1000, "m", "Splash damage fades to nothing here."),
    real(FPSSIM_KEY(splash_share), 1, 0, 1000, "", "Splash at its centre, as a share of a hit."),
    real(FPSSIM_KEY(spread), 0, 0, 90, "degrees", "How far a pellet may stray from the aim."),
    real(FPSSIM_KEY(bloom), 0, 0, 90, "degrees", "Spread that each shot adds, and so does moving."),
    real(FPSSIM_KEY(max_bloom), 10, 0, 90, "degrees", "The most that they add."),
    duration(FPSSIM_KEY(bloom_time), 0.3, "For the bloom of one shot to wear off."),
    real(FPSSIM_KEY(bloom_per_speed), 0.5, 0, 1000, "", "Each m/s adds this many shots' bloom."),
    real(FPSSIM_KEY(recoil), 0, 0, 90, "degrees", "How far each shot kicks the view up."),
    real(FPSSIM_KEY(side_recoil), 0, 0, 90, "degrees", "The most that it kicks it to either side."),
    whole(FPSSIM_KEY(pellets), 1, 1, 256, "Attacks in one shot."),
    whole(FPSSIM_KEY(magazine), null, 1, 1e9, "Shots between reloads; null for no reloading."),
    whole(FPSSIM_KEY(ammo), null, 0, 1e9, "Shots carried, magazine included; null for endless."),
    whole(FPSSIM_KEY(max_ammo), null, 0, 1e9,
          "The most that pickups bring it to; null for `ammo`."),
    custom("ammo_type", "A name. An actor's weapons of one type share their rounds.", "text"),
    duration(FPSSIM_KEY(reload_time), 0, "To fill the magazine."),
    duration(FPSSIM_KEY(switch_time), 0, "From switching to it until it can fire."),
    real(FPSSIM_KEY(noise), 40, 0, 1e5, "m", "How far its shots and blasts are heard."),
};

}  // namespace

constinit const ParamGroup weapon_table{"weapon", params};

bool is_same_weapon(WeaponParams a, WeaponParams b) {
  for (WeaponParams* weapon : {&a, &b}) {
    if (!weapon->has_own_name) weapon->name = 0;
    weapon->ammo = most_ammo(*weapon);
  }
  return a == b;
}

float falloff_at(const WeaponParams& weapon, float distance) {
  const auto [from, to, share] = weapon.falloff;
  if (weapon.falloff == Vec3{} || distance <= from) return 1;
  return distance >= to ? share : 1 + (share - 1) * (distance - from) / (to - from);
}

int64_t most_in_flight(const WeaponParams& weapon) {
  if (weapon.kind != WeaponKind::projectile) return 0;
  return weapon.pellets *
         std::min<int64_t>(flight_time(weapon) / std::max(weapon.interval, 1) + 1, 8192);
}

}  // namespace fpssim
