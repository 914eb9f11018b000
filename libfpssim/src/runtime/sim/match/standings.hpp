// How the teams stand, and the results that game modes make of it.
#pragma once

#include "runtime/sim/core/sim_view.hpp"
#include "runtime/sim/space/team_queries.hpp"

namespace fpssim {

struct GameResult {
  fps_end_reason reason;
  fps_game_status status;         // as the home team sees it
  std::optional<int32_t> winner;  // a team
};

// With no winner, it is a draw.
GameResult won_by(const SimView& sim, fps_end_reason reason, std::optional<int32_t> winner);

bool is_time_up(const SimView& sim);
// Allied players lose a game that they have not finished in time. Any other is a draw.
std::optional<GameResult> unfinished_in_time(const SimView& sim);

// Counts teams as none, one or several.
struct TeamCount {
  int count = 0;  // up to 2
  int32_t first = 0;
  bool includes_home = false;

  void add(int32_t team, int32_t home);
  std::optional<int32_t> only() const { return count == 1 ? std::optional(first) : std::nullopt; }
};

// The teams that have somebody in play, or still to come from a spawner.
struct Survivors {
  TeamCount all;
  TeamCount with_players;
};

Survivors count_survivors(const SimView& sim);
bool has_survivor(const SimView& sim, int32_t team);

// Nothing while a player is in play, or if there never was one. Rival players draw, unless there
// is a `winner_among_rivals`.
std::optional<GameResult> all_players_dead(
    const SimView& sim, const Survivors& survivors,
    std::optional<int32_t> winner_among_rivals = std::nullopt);

struct Leaders {
  TeamCount teams;
  int32_t best = INT32_MIN;
};

// The teams for which `measure` is greatest.
template <class Measure>
Leaders leaders(const SimView& sim, Measure measure) {
  Leaders found;
  for_each_score(sim, [&](const Team& team) {
    const int32_t own = measure(team);
    if (own > found.best) found = {{}, own};
    if (own == found.best) found.teams.add(team.number, sim.game().home_team);
  });
  return found;
}

// These three are for the modes in which the highest score of the round wins.
const char* missing_limit(const Rules& rules);
std::optional<GameResult> judge_by_score(const SimView& sim);
bool can_win_by_score(const SimView& sim, int32_t team);

}  // namespace fpssim
