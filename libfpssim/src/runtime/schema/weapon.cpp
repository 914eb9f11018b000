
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
    choice(FPSSIM_KEY(kind), 0, kinds, "How a shot reaches its victim."),
    choice(FPSSIM_KEY(trigger), 0, triggers, "How `fire` makes it shoot."),
    duration(FPSSIM_KEY(interval), 0, "The wait between shots, or the time to charge."),
    real(FPSSIM_KEY(damage), 1, 0, 1e9, "", "Of each pellet."),
    real(FPSSIM_KEY(range), 1000, 0, 1e5, "m", "Of the aiming ray; for `touch`, between bodies."),
    layers(FPSSIM_KEY(mask), all_layers, "Layers that stop the shot."),
    real(FPSSIM_KEY(knockback), 0, 0, max_speed, "m/s", "Given to the victim, horizontally."),
    real(FPSSIM_KEY(impulse), 0, 0, 1e9, "N·s", "Given to a prop that it hits."),
    offsets(FPSSIM_KEY(muzzles), {0.4F, 0.15F, 1.5F},
            "Offsets [forward, right, up] from the feet, used in turn."),
    real(FPSSIM_KEY(speed), 10, 0.001, 10'000, "m/s", "Of a projectile."),
    duration(FPSSIM_KEY(lifetime), 5, "Of a projectile."),
    real(FPSSIM_KEY(gravity), 0, -1000, 1000, "m/s²", "Pulls a projectile down."),
    real(FPSSIM_KEY(splash_radius), 0, 0, 1000, "m", "Splash damage fades to nothing here."),
    real(FPSSIM_KEY(spread), 0, 0, 90, "degrees", "How far a pellet may stray from the aim."),
    whole(FPSSIM_KEY(pellets), 1, 1, 256, "Attacks in one shot."),
    whole(FPSSIM_KEY(magazine), null, 1, 1e9, "Shots between reloads; null for no reloading."),
    whole(FPSSIM_KEY(ammo), null, 0, 1e9, "Shots carried, magazine included; null for endless."),
    duration(FPSSIM_KEY(reload_time), 0, "To fill the magazine."),
    real(FPSSIM_KEY(noise), 40, 0, 1e5, "m", "How far its shots and blasts are heard."),
};

}  // namespace

constinit const ParamGroup weapon_table{"weapon", params};

int64_t most_in_flight(const WeaponParams& weapon) {
  if (weapon.kind != WeaponKind::projectile) return 0;
  return weapon.pellets *
         std::min<int64_t>(weapon.lifetime / std::max(weapon.interval, 1) + 1, 8192);
}

}  // namespace fpssim
