#pragma once

#include "generated/game_modes.hpp"
#include "runtime/schema/parameter.hpp"

namespace fpssim {

// The build makes the list from the files in sim/match/modes.
#define FPSSIM_MODE_NAME(name) std::string_view(#name),
inline constexpr auto game_mode_names = std::array{FPSSIM_GAME_MODES(FPSSIM_MODE_NAME)};

struct Rules {
  uint32_t mode;  // an index of game_mode_names
  Ticks time_limit;
  int32_t score_limit;
  int32_t rounds;
  Ticks flag_return_time;
  Ticks drop_lifetime;
  Ticks control_rotation;
  float gravity;
  float fall_limit;
  Ticks muzzle_flash_lifetime;
  Ticks mark_lifetime;
  bool friendly_fire;
};

extern const ParamGroup rules_table;

}  // namespace fpssim
