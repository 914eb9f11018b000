// Which teams there are, and their scores.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// Null for a team of one, and for a team that nobody has joined.
const Team* find_team(const SimView& sim, int32_t number);

int32_t team_score(const SimView& sim, int32_t number);

template <class Visit>
void for_each_score(const SimView& sim, Visit&& visit) {
  for (const Team& team : sim.state.teams()) visit(team);
  for (const Actor& actor : sim.state.rows<Actor>()) {
    if (actor.team < 0 && actor.life != Life::removed) visit(Team{actor.team, actor.score});
  }
}

// The index of a team among the rows of Team and then the slots, for teams of one. Nothing for a
// team that is not in the game.
std::optional<uint32_t> team_index(const SimView& sim, int32_t number);
// In a game with no rounds, nothing has been won.
RoundScore round_score(const SimView& sim, int32_t number);

// From 1.
inline uint32_t round_number(const SimView& sim) {
  return 1 + (sim.rules().rounds > 0 ? sim.state.rows<Round>()[0].finished : 0);
}

}  // namespace fpssim
