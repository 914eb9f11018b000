// A game mode is one file in modes/, called NUMBER_NAME.cpp, that defines `NAME_mode`. The build
// lists those files in order. Scenarios use the name, and stored files the number.
#pragma once

#include "runtime/sim/core/sim.hpp"
#include "runtime/sim/match/standings.hpp"

namespace fpssim {

struct GameMode {
  // These two complete the error `the mode "NAME" needs ...`, or give null if nothing is missing.
  const char* (*missing_in_rules)(const Rules& rules) = [](const Rules&) -> const
      char* { return nullptr; };
  const char* (*missing_in_level)(const Objects& objects) = [](const Objects&) -> const
      char* { return nullptr; };

  // Unless null, it runs on each tick before the verdict, and may read that tick's events.
  void (*react)(const Sim& sim) = nullptr;
  // The verdict: nothing while the game goes on.
  std::optional<GameResult> (*judge)(const SimView& sim) = nullptr;

  bool scores_kills = true;
  // Whether a team with nobody in play has lost, even though others play on.
  bool knocks_out = true;
  // Whether a team may yet win.
  bool (*can_win)(const SimView& sim, int32_t team) = has_survivor;
};

#define FPSSIM_DECLARE_MODE(name) extern const GameMode name##_mode;
FPSSIM_GAME_MODES(FPSSIM_DECLARE_MODE)

inline const GameMode& mode_of(const Rules& rules) {
#define FPSSIM_MODE_ADDRESS(name) &name##_mode,
  static constexpr std::array modes{FPSSIM_GAME_MODES(FPSSIM_MODE_ADDRESS)};
  return *modes[rules.mode];
}

}  // namespace fpssim
