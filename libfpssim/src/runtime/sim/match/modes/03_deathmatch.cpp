// The team with the highest score wins, at the score limit or when the time is up.
#include "runtime/sim/match/game_mode.hpp"
#include "runtime/sim/match/teams.hpp"

namespace fpssim {
namespace {

const char* missing_limit(const Rules& rules) {
  return rules.time_limit == never && rules.score_limit < 0 ? "a score_limit or a time_limit"
                                                            : nullptr;
}

std::optional<GameResult> judge_deathmatch(const SimView& sim) {
  const int32_t limit = sim.model.rules.score_limit;
  if (limit < 0 && !is_time_up(sim)) return std::nullopt;
  int32_t best = INT32_MIN;
  TeamCount leaders;
  for_each_score(sim, [&](const Team& team) {
    if (team.score > best) leaders = {};
    best = std::max(best, team.score);
    if (team.score == best) leaders.add(team.number, sim.game().home_team);
  });
  if (limit >= 0 && best >= limit) return won_by(sim, FPS_END_SCORE, leaders.only());
  return is_time_up(sim) ? std::optional(won_by(sim, FPS_END_TIME, leaders.only())) : std::nullopt;
}

// The clock may find even a dead team in the lead.
bool can_win_deathmatch(const SimView& sim, int32_t team) {
  return sim.model.rules.time_limit != never || has_survivor(sim, team);
}

}  // namespace

constinit const GameMode deathmatch_mode{.missing_in_rules = missing_limit,
                                         .judge = judge_deathmatch,
                                         .knocks_out = false,
                                         .can_win = can_win_deathmatch};

}  // namespace fpssim
