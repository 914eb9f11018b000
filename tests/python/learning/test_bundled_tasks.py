"""Every bundled task is well formed, fair, and can be solved."""

import functools

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import fpssim
from support import example

NAMES = [name for name in fpssim.bundled_scenarios() if name.endswith("_v0")]
IDS = [f"fpssim/{name[:-3].title().replace('_', '')}-v0" for name in NAMES]

TEAM_GAMES = ["duel_v0", "team_deathmatch_v0", "capture_the_flag_v0", "zone_control_v0"]

experts = example("scripted_agent")


def task_of(name, changes=None):
    return fpssim.Task(fpssim.Scenario.load(name).replace(changes or {}))


def share_won(task, policy):
    return np.mean([each.status == "won" for each in fpssim.rollouts(task, range(32), policy)])


def at_random(task):
    draw = np.random.default_rng(0)
    shape = len(task.agents), len(task.action_choices)
    return lambda seen: draw.integers(task.action_choices, size=(len(seen["self"]), *shape))


def test_there_are_thirteen():
    assert len(IDS) == 13


@pytest.mark.parametrize("env_id", IDS)
def test_gymnasium_s_checker_has_no_warning(env_id):
    check_env(gymnasium.make(env_id, render_mode="rgb_array").unwrapped)


# Its checkers import some of its own deprecated environments.
@pytest.mark.filterwarnings("ignore:The old environment creation API")
@pytest.mark.parametrize("name", TEAM_GAMES)
def test_pettingzoo_s_checkers_pass(name):
    from pettingzoo.test import parallel_api_test, parallel_seed_test

    parallel_api_test(fpssim.parallel_env(name, max_steps=150), num_cycles=200)
    parallel_seed_test(lambda: fpssim.parallel_env(name), num_cycles=50)


def test_team_deathmatch_has_six_a_side_with_eighty_rays():
    teams = fpssim.MultiAgentBatch("TeamDeathmatch-v0", 1)
    assert teams.teams == (0,) * 6 + (1,) * 6
    assert np.prod(teams.task.sensors["rays"].shape[1:]) == 80


def test_half_a_turn_gives_each_side_of_team_deathmatch_the_other_s_place():
    game = fpssim.Scenario.load("team_deathmatch_v0").to_dict()

    def things(sign):
        def point(p):
            return sign * p[0], sign * p[1], p[2]

        level = game["level"]
        for kind in ("boxes", "ramps", "stairs"):
            for shape in level[kind]:
                rises = sign * {"+": 1, "-": -1, "": 0}[shape.get("direction", "")[:1]]
                ends = np.sort([point(shape["min"]), point(shape["max"])], axis=0)
                yield kind, *ends.flat, rises, shape.get("direction", "")[1:]
        for spawn in level["spawns"]:
            yield (
                point(spawn["position"]),
                (spawn["yaw"] + 90 * sign) % 360,
                spawn["team"] ^ (sign < 0),
            )
        for pickup in game["pickups"]:
            yield point(pickup["position"]), pickup["kind"]

    assert set(things(1)) == set(things(-1))


def test_equal_bots_score_alike_in_duel():
    games = 100
    batch = fpssim.Batch(fpssim.Scenario.load("duel_v0"), games, events=False)
    batch.step(ticks=7200)
    actors = batch.actors
    leads = (actors["score"] * np.where(actors["team"] == 0, 1, -1)).sum(axis=1)
    assert abs(leads.mean()) < 3 * leads.std() / games**0.5


@pytest.mark.parametrize("name", TEAM_GAMES)
def test_bots_are_no_faster_than_agents(name):
    task = task_of(name)

    def top_speed(actions):
        batch, speeds = fpssim.Batch(task.scenario, 4), []
        for _ in range(60):
            task.step(batch, actions)
            actors = batch.actors
            speeds.append(np.linalg.norm(actors["velocity"][actors["grounded"]][:, :2], axis=-1))
        return np.percentile(np.concatenate(speeds), 95)

    forward = np.zeros((4, len(task.agents), len(task.action_choices)))
    forward[..., 0] = 1
    assert top_speed(None) == pytest.approx(top_speed(forward), rel=0.05)


@pytest.mark.parametrize(
    ("name", "least"), [("basic_v0", 0.7), ("defend_the_center_v0", 18), ("health_gathering_v0", 7)]
)
def test_the_scripted_experts_do_far_better_than_chance(name, least):
    task = task_of(name)
    expert, chance = (
        np.mean([each.returns for each in fpssim.rollouts(task, range(64), policy)])
        for policy in (experts.EXPERTS[name], at_random(task))
    )
    assert expert > least > 2 * chance


def walker_to(goal):
    return {"start": "go", "states": {"go": {"do": "patrol"}}, "markers": [goal]}


@pytest.mark.parametrize(
    ("name", "brain", "least"),
    [
        ("my_way_home_v0", walker_to([29, 19, 0]), 1),
        ("parkour_v0", walker_to([-0.5, -1, 6.5]), 1),
        ("deadly_corridor_v0", {"base": "bot", "skill": 1}, 0.6),
    ],
)
def test_a_brain_reaches_the_goal_and_chance_seldom_does(name, brain, least):
    assert share_won(task_of(name, {"actors.agent.brain": brain}), None) >= least
    task = task_of(name)
    assert share_won(task, at_random(task)) < 0.4


def test_running_straight_down_the_corridor_is_deadly():
    def run(seen):
        drift = seen["self"][..., 6]
        turn = np.select([drift > 0.03, drift < -0.03], [4, 3], 0)
        return np.stack([turn * 0 + 1, turn * 0, turn, turn * 0], axis=-1)

    assert share_won(task_of("deadly_corridor_v0"), run) < 0.2


@pytest.mark.parametrize(("lead", "is_good"), [(1, True), (0, False)])
def test_the_rocket_has_to_lead_the_runner(lead, is_good):
    aim = functools.partial(experts.predict_position, lead=lead)
    assert (share_won(task_of("predict_position_v0"), aim) > 0.3) == is_good


def test_the_bot_opens_both_doors_and_chance_never_does():
    task = task_of("key_and_door_v0")
    assert share_won(task, None) > 0.8
    assert share_won(task.replace(max_steps=450), at_random(task)) == 0
