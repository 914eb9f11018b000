
#include "runtime/sim/match/standings.hpp"

#include "runtime/sim/match/spawners.hpp"

namespace fpssim {
namespace {

bool players_are_allied(const Game& game) {
  return game.has_players != 0 && game.has_rival_players == 0;
}

}  // namespace

GameResult won_by(const SimView& sim, fps_end_reason reason, std::optional<int32_t> winner) {
  return {reason,
          !winner                           ? FPS_DRAW
          : *winner == sim.game().home_team ? FPS_WON
                                            : FPS_LOST,
          winner};
}

bool is_time_up(const SimView& sim) {
  const Ticks limit = sim.rules().time_limit;
  return limit != never && sim.round_ticks() >= static_cast<uint32_t>(limit);
}

std::optional<GameResult> unfinished_in_time(const SimView& sim) {
  if (!is_time_up(sim)) return std::nullopt;
  return GameResult{FPS_END_TIME, players_are_allied(sim.game()) ? FPS_LOST : FPS_DRAW};
}

void TeamCount::add(int32_t team, int32_t home) {
  includes_home |= team == home;
  if (count == 0) first = team;
  if (count == 0 || team != first) count = count == 0 ? 1 : 2;
}

Survivors count_survivors(const SimView& sim) {
  const int32_t home = sim.game().home_team;
  Survivors survivors;
  for (const Actor& actor : sim.state.rows<Actor>()) {
    if (!actor.is_in_play()) continue;
    survivors.all.add(actor.team, home);
    if (actor.seat != 0) survivors.with_players.add(actor.team, home);
  }
  for_each_coming(sim, [&](int32_t team, uint32_t) { survivors.all.add(team, home); });
  return survivors;
}

bool has_survivor(const SimView& sim, int32_t team) {
  bool found = false;
  for (const Actor& actor : sim.state.rows<Actor>())
    found |= actor.team == team && actor.is_in_play();
  for_each_coming(sim, [&](int32_t coming, uint32_t) { found |= coming == team; });
  return found;
}

std::optional<GameResult> all_players_dead(const SimView& sim, const Survivors& survivors,
                                           std::optional<int32_t> winner_among_rivals) {
  if (sim.game().has_players == 0 || survivors.with_players.count > 0) return std::nullopt;
  if (!players_are_allied(sim.game())) return won_by(sim, FPS_END_DIED, winner_among_rivals);
  return GameResult{FPS_END_DIED, FPS_LOST,
                    survivors.all.includes_home ? std::nullopt : survivors.all.only()};
}

const char* missing_limit(const Rules& rules) {
  return rules.time_limit == never && rules.score_limit < 0 ? "a score_limit or a time_limit"
                                                            : nullptr;
}

std::optional<GameResult> judge_by_score(const SimView& sim) {
  const int32_t limit = sim.rules().score_limit;
  if (limit < 0 && !is_time_up(sim)) return std::nullopt;
  const auto [teams, best] = leaders(sim, [&](const Team& team) {
    return team.score - round_score(sim, team.number).score_before;
  });
  if (limit >= 0 && best >= limit) return won_by(sim, FPS_END_SCORE, teams.only());
  return is_time_up(sim) ? std::optional(won_by(sim, FPS_END_TIME, teams.only())) : std::nullopt;
}

// The clock may find even a dead team in the lead.
bool can_win_by_score(const SimView& sim, int32_t team) {
  return sim.rules().time_limit != never || has_survivor(sim, team);
}

}  // namespace fpssim
