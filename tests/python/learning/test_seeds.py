"""Which episodes a batch or an environment plays."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest

import fpssim
from fpssim import Batch, World

MAKERS = {
    "env": lambda: gymnasium.make("fpssim/Duel-v0").unwrapped,
    "vector": lambda: gymnasium.make_vec("fpssim/Duel-v0", 4),
    "parallel": lambda: fpssim.parallel_env("duel_v0"),
    "multi_agent": lambda: fpssim.MultiAgentBatch("duel_v0", 4),
}


@pytest.fixture(scope="module", params=MAKERS)
def unused(request):
    return MAKERS[request.param]()


@pytest.fixture
def env(unused):
    return copy.deepcopy(unused)


def episodes(env, seed=None, resets=5):
    """The seeds that it plays."""
    played = []
    for count in range(resets):
        env.reset(seed=None if count else seed)
        played += env.batch.seeds.tolist() if hasattr(env, "batch") else [env.world.seed]
    return played


def test_no_two_seeds_share_an_episode(env):
    played = [seed for run in (*range(10), 2**64 - 1, 2**64) for seed in episodes(env, run)]
    assert len(set(played)) == len(played)


def test_a_seed_gives_the_same_episodes_again(env):
    assert episodes(env, 3) == episodes(env, 3)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_copies_of_an_unseeded_environment_share_no_episode(env, duplicate):
    played = [seed for _ in range(3) for seed in episodes(duplicate(env))]
    assert len(set(played)) == len(played)


@pytest.mark.parametrize("earlier_seed", [None, 5])
def test_np_random_chooses_the_episodes(env, earlier_seed):
    def drawn_by(seed):
        env.reset(seed=earlier_seed)
        env.np_random = np.random.default_rng(seed)
        return episodes(env)

    assert drawn_by(1) == drawn_by(1)
    assert not set(drawn_by(1)) & set(drawn_by(2))


def test_lanes_without_a_seed_in_the_list_differ_between_copies():
    envs = MAKERS["vector"]()
    one, two = (episodes(copy.deepcopy(envs), [7, None, 8, None], 1) for _ in range(2))
    assert set(one) & set(two) == {7, 8}


def test_one_seed_means_the_same_to_a_new_batch_and_to_a_reset(duel):
    batch = Batch(duel, 4)
    batch.reset(seeds=9)
    assert batch.seeds.tolist() == Batch(duel, 6, 9).seeds[:4].tolist()
    assert batch.seeds[0] == 9


def test_a_list_gives_each_lane_exactly_its_seed(duel):
    seeds = [5, 2**64 - 1, 2**90]
    assert Batch(duel, 3, seeds).hashes().tolist() == [World(duel, seed).hash() for seed in seeds]
    with pytest.raises(fpssim.InputError, match="2 of them"):
        Batch(duel, 2, seeds)
