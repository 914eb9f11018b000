"""When an episode ends, and what is said of it then."""

import gymnasium
import numpy as np
import pytest

import fpssim
from fpssim import Task, World
from support import actor, definition

PAID = {"win": 1, "loss": -1}
ACTIONS = ["none", "fire"]


def shoot_out(*others, rewards=PAID, **rules):
    """`a` looks at `b`, who dies of one shot. The clock runs for ten steps."""
    b = actor("b", position=(5, 0, 0), team=1, health={"max": 1})
    task = {"actions": ACTIONS, "rewards": rewards, "ticks_per_step": 6}
    return fpssim.Scenario(
        definition(actor("a"), b, *others, task=task, rules={"time_limit": 1, **rules})
    )


def play(scenario):
    """By agent: its steps, its return, terminated, truncated and its last info."""
    env, ends = fpssim.parallel_env(scenario), {}
    env.reset(seed=2**64 - 1)
    returns, steps = dict.fromkeys(env.agents, 0), 0
    while env.agents:
        _, rewards, terminated, truncated, infos = env.step(
            {name: int(name == "a") for name in env.agents}
        )
        steps += 1
        for name, info in infos.items():
            returns[name] += rewards[name]
            assert ("outcome" in info) == (name not in env.agents)
            ends[name] = steps, returns[name], terminated[name], truncated[name], info
    return ends


@pytest.mark.parametrize(
    ("rewards", "terminates"),
    [({"win": 1}, True), ({"loss": -1}, True), ({"win": 0, "kill": 1}, False), ({}, False)],
)
def test_the_clock_terminates_only_where_the_outcome_is_paid(rewards, terminates):
    steps, _, terminated, truncated, info = play(shoot_out(mode="deathmatch", rewards=rewards))["a"]
    assert (steps, terminated, truncated, info["outcome"]) == (10, terminates, not terminates, 1)


def test_max_steps_truncates_even_where_the_outcome_is_paid():
    scenario = shoot_out(mode="deathmatch").replace({"task.max_steps": 3})
    steps, earned, terminated, truncated, info = play(scenario)["a"]
    assert (steps, earned, terminated, truncated, info["outcome"]) == (3, 0, False, True, 0)


def test_each_agent_is_told_its_own_ending():
    ends = play(shoot_out(mode="eliminate"))
    common = {"level": 0, "seed": 2**64 - 1}
    won, lost = {"win": 1, "loss": 0}, {"win": 0, "loss": -1}
    assert ends["a"][-1] == {"reward_terms": won, "outcome": 1, "score": 1, **common}
    assert ends["b"][-1] == {"reward_terms": lost, "outcome": -1, "score": 0, **common}


@pytest.mark.parametrize("mode", ["eliminate", "survive"])
def test_whoever_is_knocked_out_first_has_lost_once(mode):
    scenario = shoot_out(actor("c", position=(0, 9, 0), team=2), mode=mode)
    assert play(scenario)["b"][:4] == (1, -1, True, False)
    task = Task(scenario, agents=["b", "a"])
    (episode,) = fpssim.rollouts(task, [0], lambda seen: [0, 1])
    assert (episode.steps, episode.status, episode.returns.tolist()) == (10, "lost", [-1, 0])


def test_dying_does_not_spare_an_agent_its_team_s_loss():
    scenario = shoot_out(actor("c", position=(0, 9, 0), team=1), mode="deathmatch")
    ends = play(scenario)
    assert ends["b"][:4] == ends["c"][:4] == (10, -1, True, False)


def test_a_dead_agent_shares_its_team_s_win():
    mate = actor("c", position=(0, 9, 0), team=1)
    scenario = shoot_out(mate, mode="eliminate")
    task, world = Task(scenario, agents=["b"]), World(scenario)
    world.damage("b", 9)
    assert not task.step(world, 0).terminated
    world.damage("a", 9)
    step = task.step(world, 0)
    assert (step.rewards, step.terminated, step.info["outcome"]) == (1, True, 1)


def test_a_batch_tells_of_the_episode_that_ended_not_of_the_next():
    worlds = fpssim.MultiAgentBatch(shoot_out(mode="eliminate"), 2)
    worlds.reset(seed=[11, 12])
    info = worlds.step([[0, 0], [1, 0]]).info
    assert info["outcome"].tolist() == [[0, 0], [1, -1]]
    assert info["score"].tolist() == [[0, 0], [1, 0]]
    assert info["seed"].tolist() == [[0, 0], [12, 12]]
    assert worlds.batch.seeds[1] != 12


def test_the_level_and_seed_start_the_episode_again():
    level = {"generate": {"kind": "maze", "count": 4, "columns": 3, "rows": 3}}
    mazes = definition(actor("hero", position="spawn"), level=level)
    env = gymnasium.make("fpssim/Scenario-v0", scenario=mazes, max_steps=1, flatten=True)
    env.reset(seed=0)
    levels = set()
    for _ in range(8):
        first, _ = env.reset()
        info = env.step(env.action_space.sample())[-1]
        assert info["level"] == env.unwrapped.world.level
        again, _ = env.reset(seed=info["seed"], options={"level": info["level"]})
        assert np.array_equal(first, again)
        levels.add(info["level"])
    assert len(levels) > 1


@pytest.mark.parametrize("rewards", [{"kill": 1}, {"win": 1, "loss": -1}])
def test_a_death_in_one_round_of_several_ends_no_episode(rewards):
    actors = [
        {"name": name, "archetype": "player", "team": team, "position": [3 * team, 0, 0]}
        for team, name in enumerate("abc")
    ]
    level = {"boxes": [{"min": [-9, -9, -1], "max": [9, 9, 0]}]}
    rules = {"mode": "eliminate", "rounds": 2}
    scenario = fpssim.Scenario({"level": level, "actors": actors, "rules": rules})
    world, task = fpssim.World(scenario), fpssim.Task(scenario, agents=["a"], rewards=rewards)
    steps = []
    for victim in "abab":
        world.damage(victim, 99)
        steps.append(task.step(world))
    assert [bool(step.terminated[0]) for step in steps] == [False, False, False, True]
    assert [step.rewards[0] for step in steps] == [0, 0, 0, rewards.get("loss", 0)]
