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
};

}  // namespace

constinit const ParamGroup health_table{"health", params};

}  // namespace fpssim
