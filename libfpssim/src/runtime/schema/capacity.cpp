#include "runtime/schema/capacity.hpp"

#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;
using Group = Capacity;

constexpr std::array params{
    whole(FPSSIM_KEY(actors), null, 0, max_actors,
          "By default, four more than the scenario needs."),
    whole(
        FPSSIM_KEY(players), null, 0, max_actors,
        "Columns of a batch's inputs; by default the listed players. If given, no more can join."),
    whole(FPSSIM_KEY(teams), null, 0, max_actors, "Numbered teams that keep a score."),
    whole(FPSSIM_KEY(weapons), null, 0, max_weapons, "Weapons that one actor can carry."),
    whole(FPSSIM_KEY(projectiles), null, 0, max_projectiles,
          "In flight; by default all that the weapons can keep there, and some to spare."),
    whole(FPSSIM_KEY(effects), null, 0, 65'536, "By default 32; the oldest makes room."),
    whole(FPSSIM_KEY(overrides), null, 0, 1e6,
          "Parameters changed at run time; by default 24 and one for each actor."),
    whole(FPSSIM_KEY(events), null, 1, 1e7, "In one tick; by default enough for any usual one."),
    whole(FPSSIM_KEY(pending_events), null, 1, 1e6,
          "That statements cause, until the next tick reports them."),
    whole(FPSSIM_KEY(timers), null, 0, 1e6, "Triggers that are waiting out their `delay`."),
    whole(FPSSIM_KEY(user_bytes), 0, 0, 1 << 24, "A block of the host's own in the state."),
    whole(FPSSIM_KEY(sounds), null, 0, max_sounds,
          "That each actor remembers; by default what the task's `sound` sensors need."),
    whole(FPSSIM_KEY(maps), null, 0, 1,
          "1 keeps where each player has looked; by default only if the task has a `map` with "
          "`seen_only`."),
    whole(FPSSIM_KEY(lag), 0, 0, 255,
          "Ticks for which it keeps where everybody was, for an input's `lag`."),
    whole(
        FPSSIM_KEY(zones), null, 1, 128,
        "How many zones one actor can be in at once; by default 16. There is no such limit if the "
        "level has at most 32 times this many zones."),
};

}  // namespace

constinit const ParamGroup capacity_table{"capacity", params};

}  // namespace fpssim
