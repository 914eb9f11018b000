// Nobody wins. Only a time limit ends it.
#include "runtime/sim/match/game_mode.hpp"

namespace fpssim {
namespace {

std::optional<GameResult> judge_sandbox(const SimView& sim) {
  return is_time_up(sim) ? std::optional(GameResult{FPS_END_TIME, FPS_DRAW}) : std::nullopt;
}

}  // namespace

constinit const GameMode sandbox_mode{.judge = judge_sandbox,
                                      .knocks_out = false,
                                      .can_win = [](const SimView&, int32_t) { return false; }};

}  // namespace fpssim
