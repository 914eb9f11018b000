#include "runtime/schema/health.hpp"

#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;
using Group = HealthParams;

constexpr std::array params{
    real(FPSSIM_KEY(max), 5, 0.001, 1e9, "", "Health at the start."),
    duration(FPSSIM_KEY(invulnerability), 0, "After a hit, further hits do nothing for this long."),
    real(FPSSIM_KEY(knockback), 0, 0, max_speed, "m/s", "Added to the weapon's when it is hit."),
    duration(FPSSIM_KEY(respawn_delay), null, "From death to a new life; null for never."),
    duration(FPSSIM_KEY(breath), 12, "How long it can stay under water unhurt."),
    real(FPSSIM_KEY(drowning_damage), 1, 0, 1e9, "", "Once a second, when it is out of breath."),
    real(FPSSIM_KEY(max_knockback), null, 0, max_speed, "m/s", "The most that one hit gives it."),
    real(FPSSIM_KEY(self_damage), 1, 0, 1000, "", "The share that it takes of its own splash."),
    real(FPSSIM_KEY(armor), 0, 0, 1e8, "", "Armour at the start."),
    real(FPSSIM_KEY(max_armor), null, 0, 1e8, "",
         "The most that it can wear; null for the greater of `max` and `armor`."),
    real(FPSSIM_KEY(armor_absorption), 0.66, 0, 1, "",
         "The share of a hit that armour takes, for as long as it lasts."),
    real(FPSSIM_KEY(overheal), 0, 0, 1e8, "", "How far above `max` its health can be taken."),
    real(FPSSIM_KEY(decay), 0, 0, 1e9, "1/s", "What health and armour lose while above `max`."),
    real(FPSSIM_KEY(regeneration), 0, 0, 1e9, "1/s", "Health that comes back, up to `max`."),
    real(FPSSIM_KEY(overheal_regeneration), 0, 0, 1e9, "1/s",
         "The same above `max`, in place of `decay`."),
    duration(FPSSIM_KEY(regeneration_delay), 0, "From a hit until health begins to come back."),
    real(FPSSIM_KEY(safe_fall_speed), 10, 0, max_speed, "m/s", "A slower landing does no harm."),
    real(FPSSIM_KEY(fall_damage), 0, 0, 1e9, "", "For each m/s of a landing above that speed."),
    real(FPSSIM_KEY(max_fall_damage), null, 0, 1e8, "", "The most that one landing takes."),
    custom("drops",
           R"(Names of pickups that it leaves when it dies, or "weapon" for the one in hand.)",
           "text | list[text]"),
};

}  // namespace

constinit const ParamGroup health_table{"health", params};

}  // namespace fpssim
