#include "runtime/schema/rules.hpp"

#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;
using Group = Rules;

constexpr std::array params{
    choice(FPSSIM_KEY(mode), 0, game_mode_names, "What ends the game."),
    duration(FPSSIM_KEY(time_limit), null,
             "The length of the game, or of a round; null for no limit."),
    whole(FPSSIM_KEY(score_limit), null, 1, 1e9,
          "A team with this score wins, in the modes that are decided by score."),
    whole(FPSSIM_KEY(rounds), null, 1, 1e6,
          "The first team to win this many rounds wins the game."),
    duration(FPSSIM_KEY(flag_return_time), 30, "Until a dropped flag goes home by itself."),
    duration(FPSSIM_KEY(drop_lifetime), 30, "Until a pickup that somebody dropped is gone."),
    duration(FPSSIM_KEY(control_rotation), null,
             "One control zone is live, and for this long; null: all are."),
    real(FPSSIM_KEY(gravity), 9.8, 0, 1000, "m/s²", "Pulls actors and props down."),
    flag(FPSSIM_KEY(friendly_fire), true, "Whether team-mates can hurt each other."),
    real(FPSSIM_KEY(fall_limit), 50, 0, 10'000, "m", "An actor this far below the level dies."),
    duration(FPSSIM_KEY(muzzle_flash_lifetime), 5, "Of the effect that a shot leaves."),
    duration(FPSSIM_KEY(mark_lifetime), 1, "Of the effect that a hit leaves."),
};

}  // namespace

constinit const ParamGroup rules_table{"rules", params};

}  // namespace fpssim
