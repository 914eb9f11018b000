#pragma once

#include "schema/parameter.hpp"

namespace fpssim {

// Rises whenever a correction changes the results of a simulation.
inline constexpr uint32_t rules_revision = 1;

enum class GameMode : int32_t { eliminate, survive, reach, deathmatch, sandbox };

struct Rules {
  GameMode mode;
  Ticks time_limit;
  int32_t score_limit;
  float gravity;
  float fall_limit;
  Ticks muzzle_flash_lifetime;
  Ticks mark_lifetime;
  bool friendly_fire;
};

extern const ParamGroup rules_table;

}  // namespace fpssim
