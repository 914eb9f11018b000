"""Triggers and edits, as the environments see them."""

import gymnasium
import numpy as np
import pytest
from pytest import approx

import fpssim
from fpssim import Task, World
from support import actor, box, definition, scenario_of

TASK = {"actions": ["none"], "ticks_per_step": 4}


def vector_env(scenario, **keywords):
    envs = gymnasium.make_vec("fpssim/Scenario-v0", 2, scenario=scenario, threads=1, **keywords)
    envs.reset(seed=0)
    return envs


def gymnasium_steps(scenario):
    env = gymnasium.make("fpssim/Scenario-v0", scenario=scenario)
    env.reset(seed=0)
    for _ in range(3):
        _, reward, terminated, _, info = env.step(0)
        yield reward, info["reward_terms"]["loot"], terminated


def vector_steps(scenario):
    envs = vector_env(scenario, autoreset_mode="same_step")
    for _ in range(3):
        _, rewards, terminated, _, info = envs.step([0, 0])
        yield rewards[1], info.get("final_info", info)["reward_terms"]["loot"][1], terminated[1]


def pettingzoo_steps(scenario):
    env = fpssim.parallel_env(scenario)
    env.reset(seed=0)
    for _ in range(3):
        _, rewards, terminated, _, infos = env.step({"hero": 0})
        yield rewards["hero"], infos["hero"]["reward_terms"]["loot"], terminated["hero"]


@pytest.mark.parametrize("capacity", [{}, {"events": 1}])
@pytest.mark.parametrize("steps", [gymnasium_steps, vector_steps, pettingzoo_steps])
def test_a_term_of_one_s_own_is_paid_in_its_step_even_as_the_game_ends(steps, capacity):
    """The first comes on a step's last tick, and the second on the game's."""
    triggers = [
        {"on": "tick", "if": "tick == 4", "do": ["reward('hero', 'loot')"] * 3},
        {"on": "tick", "if": "tick == 10", "do": ["end(0)", "reward('hero', 'loot', -8)"]},
    ]
    task = TASK | {"rewards": {"loot": 0.5, "win": 10}}
    scenario = definition(triggers=triggers, task=task, capacity=capacity)
    assert list(steps(scenario)) == [(1.5, 1.5, False), (0, 0, False), (6, -4, True)]


@pytest.mark.parametrize(
    ("actions", "press", "rest"),
    [
        (["none", "use"], 1, 0),
        ({"kind": "multi_discrete", "controls": ["use"]}, [1], [0]),
        ({"kind": "continuous", "controls": ["use"]}, [1.0], [-1.0]),
    ],
)
def test_use_is_a_control_that_is_pressed_afresh_on_each_step(actions, press, rest):
    lever = box((1, -1, 0), (1.3, 1, 3)) | {"name": "lever"}
    scenario = definition(
        props=[lever],
        triggers=[{"on": "use", "if": "object == 'lever'", "do": "reward(actor, 'pull')"}],
        task=TASK | {"actions": actions, "rewards": {"pull": 1}},
    )
    envs = vector_env(scenario)
    for _ in range(2):
        assert list(envs.step([press, rest])[1]) == [1, 0]


def test_the_step_after_an_edit_shows_it_and_pays_for_its_events():
    sensors = {"self": {"kind": "self", "fields": ["health"]}}
    scenario = definition(
        actor("hero", health={"max": 10}),
        triggers=[{"on": "signal", "do": "reward(actor, 'gift', amount)"}],
        task=TASK | {"sensors": sensors, "rewards": {"damage_taken": -1, "gift": 1, "win": 100}},
    )
    envs = vector_env(scenario, flatten=True)
    envs.damage("hero", 4, mask=[True, False])
    envs.signal("present", "hero", 3, mask=[False, True])
    observations, rewards, *_ = envs.step([0, 0])
    assert [*observations[:, 0], *rewards] == approx([0.6, 1, -4, 3])
    envs.heal("hero", 1)
    envs.end(0, mask=[False, True])
    observations, rewards, terminated, _, info = envs.step([0, 0])
    assert [*observations[:, 0], *rewards] == approx([0.7, 1, 0, 100])
    assert (list(terminated), info["outcome"][1]) == ([False, True], 1)


def test_a_teleport_between_steps_earns_no_progress():
    scenario = definition(
        zones=[{"kind": "goal", "position": [15, 0, 0]}], task=TASK | {"rewards": {"progress": 1}}
    )
    envs = vector_env(scenario)
    envs.teleport("hero", (10, 0, 0))
    assert envs.step([0, 0])[1] == approx([0, 0], abs=0.01)


def test_a_lane_starts_again_only_after_its_end_was_reported():
    envs = vector_env(definition(task=TASK))
    envs.step([0, 0])
    envs.remove("hero", mask=[True, False])
    envs.damage("hero", 99, mask=[False, True])
    assert list(envs.step([0, 0])[2]) == [True, True]
    envs.respawn("hero", mask=[False, True])
    assert not envs.step([0, 0])[2].any()
    assert list(envs.batch.ticks) == [0, 0]


def test_so_does_a_world_under_a_task():
    scenario = scenario_of(task=TASK)
    task, world = Task(scenario), World(scenario)
    world.remove("hero")
    steps = [task.step(world, np.zeros((1, 1)), autoreset="next_step") for _ in range(2)]
    assert [step.terminated.any() for step in steps] == [True, False]
    assert world.actor("hero").alive


def test_closing_a_platform_does_not_close_the_environment():
    gate = box((8, -1, 0), (9, 1, 3)) | {"name": "gate", "waypoints": [[0, 0, 3]]}
    envs = vector_env(definition(platforms=[gate], task=TASK))
    envs.close("gate")
    assert not envs.closed
    envs.close()
    assert envs.closed
