// Bringing another team's flag to one's own, while that is at home, scores a point.
#include "runtime/sim/match/game_mode.hpp"
#include "runtime/sim/match/rows.hpp"
#include "runtime/sim/match/teams.hpp"

namespace fpssim {
namespace {

const char* missing_flags(const Objects& objects) {
  const auto is_rival = [&](const FlagSpec& flag) {
    return flag.params.team != objects.flags[0].params.team;
  };
  return std::ranges::any_of(objects.flags, is_rival) ? nullptr
                                                      : R"("flags" of two teams on every level)";
}

void score_captures(const Sim& sim) {
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    if (!sim.scratch.actor_ticks[slot].captured_flag) continue;
    add_score(sim, sim.actor(slot).team, 1);
    ++match::actor(sim, slot).score;
  }
}

}  // namespace

constinit const GameMode capture_the_flag_mode{
    .missing_in_rules = missing_limit,
    .missing_in_level = missing_flags,
    .react = score_captures,
    .judge = judge_by_score,
    .scores_kills = false,
    .knocks_out = false,
    .can_win = can_win_by_score,
};

}  // namespace fpssim
