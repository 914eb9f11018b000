#include "runtime/schema/brain.hpp"

#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;
using Group = BrainParams;

constexpr std::array<Text, 2> orders{"loop", "ping_pong"};

constexpr std::array params{
    custom("base", "A built-in brain to start from.", "text"),
    custom("start", "The state that it starts in.", "text"),
    custom("states", "States by name; each replaces an inherited one, and null removes it.",
           "map[brain.states.any]"),
    custom("markers", "Points that `patrol` visits.", "list[point]"),
    real(FPSSIM_KEY(turn_stiffness), 8, 0, 1e6, "1/s", "How fast it closes on where it looks."),
    layers(FPSSIM_KEY(sight_mask), all_layers, "Layers that block its sight."),
    real(FPSSIM_KEY(sight_range), null, 0, 1e5, "m", "How far it sees; null for no limit."),
    real(FPSSIM_KEY(field_of_view), null, 0, 360, "degrees",
         "The whole horizontal angle that it sees; null for all round."),
    duration(FPSSIM_KEY(look_interval), 0, "Between looks for enemies; 0 for every tick."),
    real(FPSSIM_KEY(hearing), 0, 0, 1000, "",
         "Times the distance that a noise carries; 0 is deaf."),
    duration(FPSSIM_KEY(memory), 0, "A robot or a bot chases an unseen target for this long."),
    real(FPSSIM_KEY(attack_inner_radius), 5, 0, 1e5, "m", "A robot attacks when nearer."),
    real(FPSSIM_KEY(attack_outer_radius), 7, 0, 1e5, "m", "A robot chases again when farther."),
    real(FPSSIM_KEY(follow_range), 10, 0, 1e5, "m", "A ghost follows when nearer."),
    real(FPSSIM_KEY(idle_range), 10, 0, 1e5, "m", "A ghost gives up when farther."),
    real(FPSSIM_KEY(aggro_range), 4, 0, 1e5, "m", "A charger or patroller charges within this."),
    duration(FPSSIM_KEY(replan_interval), 3, "Between route searches."),
    real(FPSSIM_KEY(reach_radius), 0.5, 0.01, 100, "m", "A route's corner is reached within this."),
    real(FPSSIM_KEY(marker_radius), 0.4, 0.01, 100, "m", "A marker is reached within this."),
    choice(FPSSIM_KEY(patrol), 0, orders, "What follows the last marker."),
    real(FPSSIM_KEY(skill), 0.7, 0, 1, "", "A bot's aim, reactions, footwork and use of cover."),
};

}  // namespace

constinit const ParamGroup brain_table{"brain", params};

}  // namespace fpssim
