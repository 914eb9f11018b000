// The first player to enter a goal zone wins for its team.
#include "runtime/sim/match/game_mode.hpp"

namespace fpssim {
namespace {

const char* missing_goal(const Objects& objects) {
  return has_goal(objects) ? nullptr : R"(a zone of the kind "goal" on every level)";
}

std::optional<GameResult> judge_reach(const SimView& sim) {
  if (const auto result = all_players_dead(sim, count_survivors(sim))) return result;
  TeamCount at_goal;
  for (const uint32_t slot : sim.scratch.living) {
    const Actor& actor = sim.actor(slot);
    if (sim.scratch.actor_ticks[slot].reached_goal && actor.seat != 0 && actor.alive())
      at_goal.add(actor.team, sim.game().home_team);
  }
  return at_goal.count > 0 ? won_by(sim, FPS_END_GOAL, at_goal.only()) : unfinished_in_time(sim);
}

}  // namespace

constinit const GameMode reach_mode{.missing_in_level = missing_goal, .judge = judge_reach};

}  // namespace fpssim
