// Kills score. The highest score wins, at the score limit or when the time is up.
#include "runtime/sim/match/game_mode.hpp"

namespace fpssim {

constinit const GameMode deathmatch_mode{
    .missing_in_rules = missing_limit,
    .judge = judge_by_score,
    .knocks_out = false,
    .can_win = can_win_by_score,
};

}  // namespace fpssim
