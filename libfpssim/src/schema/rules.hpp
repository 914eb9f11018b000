#pragma once

#include "schema/parameter.hpp"

namespace fpssim {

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
