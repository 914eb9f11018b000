#include "runtime/schema/task.hpp"

#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;

namespace task {
using Group = TaskParams;
constexpr std::array keys{
    whole(FPSSIM_KEY(ticks_per_step), 1, 1, 1000, "For how many ticks an action holds."),
    whole(FPSSIM_KEY(max_steps), null, 1, 1e9,
          "An episode is truncated after this many; null for no limit."),
    custom("actions", R"("continuous", "multi_discrete", a list of named actions, or an object.)",
           "'continuous' | 'multi_discrete' | list[text | object] | task.actions"),
    custom("sensors", "Sensors by name. By default `self` and `rays`.", "map[task.sensors]"),
    custom("rewards",
           "A weight for each term. By default 1 for `kill` and `goal`, and -1 for `death`.",
           "task.rewards"),
    real(FPSSIM_KEY(team_spirit), 0, 0, 1, "",
         "The share of each reward that is the mean of the team's players, and not its own."),
    flag(FPSSIM_KEY(teacher), false,
         "Whether an agent's brain goes on planning, so that it can suggest actions."),
    custom("randomize",
           "For each path, such as guard.health.max, the range that a reset draws from.",
           "map[number | list[number, 2] | object]"),
    custom("levels",
           R"(The levels that a reset picks from: a list, or {"first": 0, "count": 100}.)",
           "list[whole] | object"),
};
}  // namespace task

namespace action {
using Group = ActionParams;
constexpr std::array<Text, 3> kinds{"continuous", "multi_discrete", "discrete"};
constexpr std::array keys{
    choice(FPSSIM_KEY(kind), 0, kinds, "Giving `choices` makes it `discrete`."),
    custom("controls",
           "The Input fields that the agent controls; by default all but `up`, `use` and "
           "`weapon_slot`.",
           "list[text]"),
    custom("choices", R"(A list of named actions, such as "forward+fire".)", "list[text | object]"),
    real(FPSSIM_KEY(turn_speed), 180, 0.001, 100'000, "degrees/s", "Of a full turn, left or up."),
    whole(FPSSIM_KEY(turn_steps), 1, 1, 8,
          "For `multi_discrete`: speeds of turning, each a quarter of the last."),
};
}  // namespace action

namespace reward {
using Group = RewardTerms;
constexpr Param weight(Key key, Text help) { return precise(key, 0, -1e9, 1e9, "", help); }
constexpr std::array keys{
    weight(FPSSIM_KEY(tick), "Each tick that it begins alive."),
    weight(FPSSIM_KEY(kill), "Each enemy that it kills."),
    weight(FPSSIM_KEY(team_kill), "Each team-mate that it kills."),
    weight(FPSSIM_KEY(death), "Each time that it dies."),
    weight(FPSSIM_KEY(damage_dealt), "Each unit of health that it takes from an enemy."),
    weight(FPSSIM_KEY(team_damage), "Each unit that it takes from a team-mate."),
    weight(FPSSIM_KEY(damage_taken), "Each unit that it loses, even by falling out of the level."),
    weight(FPSSIM_KEY(shot), "Each shot that it fires."),
    weight(FPSSIM_KEY(hit), "Each shot or pellet of its own that strikes an enemy."),
    weight(FPSSIM_KEY(pickup), "Each pickup that it takes."),
    weight(FPSSIM_KEY(goal), "Each time that it enters a goal zone."),
    weight(FPSSIM_KEY(progress),
           "Each metre by which its route to the goal gets shorter, less each that is added."),
    weight(FPSSIM_KEY(score), "Each point that its team gains."),
    weight(FPSSIM_KEY(win), "The game ends, and its team has won."),
    weight(FPSSIM_KEY(loss), "Its team loses the game, or is knocked out of it."),
};
}  // namespace reward

}  // namespace

constinit const ParamGroup task_table{"task", task::keys};
constinit const ParamGroup action_table{"task.actions", action::keys};
constinit const ParamGroup reward_table{"task.rewards", reward::keys};

}  // namespace fpssim
