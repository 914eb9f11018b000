#include "task/outcome.hpp"

#include "sim/spawners.hpp"

namespace fpssim {
namespace {

bool has_anyone_left(const Sim& sim, int32_t team) {
  bool found = false;
  for (const Actor& actor : sim.state.rows<Actor>()) found |= actor.team == team && actor.is_left();
  for_each_coming(sim, [&](int32_t coming, uint32_t) { found |= coming == team; });
  return found;
}

bool is_knocked_out(const Sim& sim, const Actor& agent) {
  const GameMode mode = sim.model.rules.mode;
  return !agent.is_left() && mode != GameMode::sandbox && mode != GameMode::deathmatch &&
         !has_anyone_left(sim, agent.team);
}

}  // namespace

int32_t outcome_for(const Sim& sim, const Actor& agent) {
  const Game& game = sim.game();
  if (game.has_winner != 0) return game.winner == agent.team ? 1 : -1;
  if (game.status == FPS_LOST && agent.team == game.home_team) return -1;
  const bool fell_together =
      game.end_reason == FPS_END_DIED || game.end_reason == FPS_END_ELIMINATED;
  return !fell_together && is_knocked_out(sim, agent) ? -1 : 0;
}

bool awaits_verdict(const Sim& sim, const Actor& agent) {
  const Rules& rules = sim.model.rules;
  if (rules.mode == GameMode::sandbox) return false;
  // The clock may find even a dead team in the lead.
  if (rules.mode == GameMode::deathmatch && rules.time_limit != never) return true;
  return has_anyone_left(sim, agent.team);
}

}  // namespace fpssim
