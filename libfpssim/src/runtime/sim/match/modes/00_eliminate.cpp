// The last team with anybody in play wins.
#include "runtime/sim/match/game_mode.hpp"

namespace fpssim {
namespace {

std::optional<GameResult> judge_eliminate(const SimView& sim) {
  const Survivors survivors = count_survivors(sim);
  if (const auto result = all_players_dead(sim, survivors, survivors.all.only())) return result;
  if (sim.game().has_rival_teams != 0 && survivors.all.count <= 1)
    return won_by(sim, FPS_END_ELIMINATED, survivors.all.only());
  return unfinished_in_time(sim);
}

}  // namespace

constinit const GameMode eliminate_mode{.judge = judge_eliminate};

}  // namespace fpssim
