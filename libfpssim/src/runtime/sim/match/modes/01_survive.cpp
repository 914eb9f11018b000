// Those who last until the time is up win.
#include "runtime/sim/match/game_mode.hpp"

namespace fpssim {
namespace {

const char* missing_time_limit(const Rules& rules) {
  return rules.time_limit == never ? "a time_limit" : nullptr;
}

std::optional<GameResult> judge_survive(const SimView& sim) {
  const Survivors survivors = count_survivors(sim);
  if (const auto result = all_players_dead(sim, survivors)) return result;
  if (!is_time_up(sim)) return std::nullopt;
  const TeamCount& lasted = sim.game().has_players != 0 ? survivors.with_players : survivors.all;
  if (lasted.count > 1 && !lasted.includes_home) return GameResult{FPS_END_TIME, FPS_LOST};
  return won_by(sim, FPS_END_TIME, lasted.only());
}

}  // namespace

constinit const GameMode survive_mode{.missing_in_rules = missing_time_limit,
                                      .judge = judge_survive};

}  // namespace fpssim
