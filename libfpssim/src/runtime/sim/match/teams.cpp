

#include "runtime/sim/match/teams.hpp"

#include "runtime/sim/match/rows.hpp"
#include "runtime/sim/space/team_queries.hpp"

namespace fpssim {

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

void add_score(const Sim& sim, int32_t team, int32_t points) {
  const uint32_t index = team_index(sim, team).value_or(0);
  int32_t& score = team >= 0 ? match::teams(sim).room[index].score
                             : match::actor(sim, index - sim.model.capacity.teams).score;
  score = static_cast<int32_t>(
      std::clamp<int64_t>(int64_t{score} + points, -1'000'000'000, 1'000'000'000));
}

Refusal set_team(const Sim& sim, uint32_t slot, int32_t team) {
  if (!has_room_for_team(sim, team)) return Refusal::teams_full;
  ActorIdentity& actor = match::actor(sim, slot);
  actor.team = team_for(team, actor.id);
  // The game's status follows its first player, or else its first actor.
  if (actor.seat == 1) match::game(sim).home_team = actor.team;
  const int32_t home = sim.game().home_team;
  join_team(sim, actor);
  if (sim.game().has_players != 0) match::game(sim).home_team = home;
  return Refusal::none;
}

}  // namespace fpssim
