#pragma once

#include "schema/parameter.hpp"

namespace fpssim {

struct HealthParams {
  float max;
  Ticks invulnerability;
  float knockback;
  Ticks respawn_delay;
};

extern const ParamGroup health_table;

}  // namespace fpssim
