#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// An actor that is a team of its own has minus its id as its team.
constexpr int32_t team_for(int32_t wanted, uint32_t id) {
  return wanted == own_team ? -static_cast<int32_t>(id) : wanted;
}

// Null for a team of one, and for a team that nobody has joined.
const Team* find_team(const SimView& sim, int32_t number);
bool has_room_for_team(const SimView& sim, int32_t number);
// Notes that the actor's team is in the game, and whether that makes it a contest.
void join_team(const Sim& sim, const ActorIdentity& actor);

void score_kill(const Sim& sim, const Actor& victim);
int32_t team_score(const SimView& sim, int32_t number);

template <class Visit>
void for_each_score(const SimView& sim, Visit&& visit) {
  for (const Team& team : sim.state.teams()) visit(team);
  for (const Actor& actor : sim.state.rows<Actor>()) {
    if (actor.team < 0 && actor.life != Life::removed) visit(Team{actor.team, actor.score});
  }
}

}  // namespace fpssim
