
#include "runtime/sim/match/teams.hpp"

#include "runtime/sim/match/rows.hpp"

namespace fpssim {

const Team* find_team(const SimView& sim, int32_t number) {
  for (const Team& team : sim.state.teams()) {
    if (team.number == number) return &team;
  }
  return nullptr;
}

bool has_room_for_team(const SimView& sim, int32_t number) {
  return number < 0 || find_team(sim, number) != nullptr ||
         sim.game().team_count < sim.state.rows<Team>().size();
}

void join_team(const Sim& sim, const ActorIdentity& actor) {
  const bool is_first_actor = actor.id == 1;
  Game& game = match::game(sim);
  if (actor.team >= 0 && find_team(sim, actor.team) == nullptr) {
    match::teams(sim).push({actor.team, 0});
  }
  const bool is_rival = !is_first_actor && actor.team != game.home_team;
  if (is_rival) game.has_rival_teams = 1;
  if (is_rival && actor.seat != 0 && game.has_players != 0) game.has_rival_players = 1;
  if (is_first_actor || (actor.seat != 0 && game.has_players == 0)) game.home_team = actor.team;
  if (actor.seat != 0) game.has_players = 1;
}

void score_kill(const Sim& sim, const Actor& victim) {
  if (victim.attacker == 0) return;
  const int32_t points = victim.attacker_team == victim.team ? -1 : 1;
  for (Team& team : match::teams(sim).rows())
    team.score += team.number == victim.attacker_team ? points : 0;
  if (const uint32_t slot = sim.slot_of(victim.attacker); slot != no_slot)
    match::actor(sim, slot).score += points;
}

int32_t team_score(const SimView& sim, int32_t number) {
  int32_t score = 0;
  for_each_score(sim,
                 [&](const Team& team) { score = team.number == number ? team.score : score; });
  return score;
}

}  // namespace fpssim
