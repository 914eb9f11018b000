
#include "runtime/task/outcome.hpp"

#include "runtime/sim/match/game_mode.hpp"

namespace fpssim {
namespace {

bool is_knocked_out(const SimView& sim, const Actor& agent) {
  return !will_play(sim, agent) && mode_of(sim.rules()).knocks_out &&
         !has_survivor(sim, agent.team);
}

}  // namespace

bool will_play(const SimView& sim, const Actor& agent) {
  return agent.is_in_play() ||
         (sim.rules().rounds > 0 && is_playing(sim.game()) && agent.life != Life::removed);
}

int32_t outcome_for(const SimView& sim, const Actor& agent) {
  const Game& game = sim.game();
  if (game.has_winner != 0) return game.winner == agent.team ? 1 : -1;
  if (game.status == FPS_LOST && agent.team == game.home_team) return -1;
  const bool fell_together =
      game.end_reason == FPS_END_DIED || game.end_reason == FPS_END_ELIMINATED;
  return !fell_together && is_knocked_out(sim, agent) ? -1 : 0;
}

bool awaits_verdict(const SimView& sim, const Actor& agent) {
  return mode_of(sim.rules()).can_win(sim, agent.team);
}

}  // namespace fpssim
