"""Whole episodes in one process, and on a local Ray."""

import contextlib
import importlib.util
import os
import signal

import gymnasium
import numpy as np
import pytest

import fpssim
from support import example, scenario_of


@pytest.fixture(scope="module")
def task():
    return fpssim.Task(fpssim.Scenario.load("defend_the_center_v0"))


def summary(episodes):
    return [(each.seed, each.steps, each.hash, each.returns.tolist()) for each in episodes]


def test_an_episode_is_what_an_env_gives(task):
    def spin(seen):
        return np.where(seen["self"][..., 2] > 0, 3, 1)

    episode = fpssim.rollouts(task, [8, 2**80, 3], spin, transitions=True, seeds_per_batch=2)[1]
    env = gymnasium.make("fpssim/DefendTheCenter-v0")
    (seen, _), data = env.reset(seed=2**80), episode.transitions
    for step in range(episode.steps):
        assert np.array_equal(data.observations["actors"][step, 0], seen["actors"])
        seen, reward, terminated, _, _ = env.step(data.actions[step, 0])
        assert (reward, terminated) == (data.rewards[step, 0], data.terminated[step, 0])
    assert terminated
    assert (episode.hash, episode.status) == (env.unwrapped.world.hash(), "lost")
    assert episode.returns == data.reward_terms["kill"].sum() - 1


def test_an_endless_game_stops_after_ten_minutes():
    (episode,) = fpssim.rollouts(fpssim.Task(scenario_of(), ticks_per_step=600), [0])
    assert (episode.steps, episode.status) == (60, "playing")


def test_a_game_with_a_longer_clock_is_played_out():
    scenario = scenario_of(rules={"mode": "survive", "time_limit": 700})
    (episode,) = fpssim.rollouts(fpssim.Task(scenario, ticks_per_step=600), [0])
    assert (episode.steps, episode.status) == (70, "won")


def test_the_status_is_the_first_agent_s():
    duel = fpssim.Scenario.load("duel_v0")
    red, blue = (
        [each.status for each in fpssim.rollouts(fpssim.Task(duel, agents=agents), range(12))]
        for agents in (["red"], ["blue", "red"])
    )
    assert {"won", "lost"} <= set(red)
    assert blue == [{"won": "lost", "lost": "won", "draw": "draw"}[status] for status in red]


@pytest.fixture(scope="module")
def cluster():
    if importlib.util.find_spec("ray") is None:
        pytest.skip("Ray is not installed")
    example("local_ray").start()
    import ray

    from fpssim import cluster

    yield cluster
    ray.shutdown()


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kills", [0, 2])
@pytest.mark.unsanitized
def test_ray_gives_the_same_hashes_even_if_workers_are_killed(task, cluster, kills, tmp_path):
    home = os.getpid()

    class Policy:
        def __init__(self):
            self.draw, self.calls = np.random.default_rng(0), 0

        def __call__(self, seen):
            self.calls += 1
            for number in range(kills if self.calls == 50 and os.getpid() != home else 0):
                with contextlib.suppress(FileExistsError):
                    (tmp_path / f"killed-{number}").touch(exist_ok=False)
                    os.kill(os.getpid(), signal.SIGKILL)
            return self.draw.integers(4, size=len(seen["self"]))

    policy = Policy()
    spread = cluster.rollouts(task, range(300), policy)
    assert len(list(tmp_path.iterdir())) == kills
    assert summary(spread) == summary(fpssim.rollouts(task, range(300), policy))
    assert len({each.hash for each in spread}) == 300


@pytest.mark.filterwarnings("ignore")
@pytest.mark.unsanitized
def test_a_tournament_on_ray_has_the_same_result(cluster):
    short = fpssim.Scenario.load("capture_the_flag_v0").replace({"rules.time_limit": 30})
    entrants = {"runner": fpssim.Policy.load("flag_runner"), "bot": 0.5}
    here = fpssim.tournament(short, entrants, games=8)
    assert fpssim.tournament(short, entrants, games=8, runner=cluster.runner()) == here
