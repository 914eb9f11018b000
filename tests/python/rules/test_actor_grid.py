"""The grid that finds neighbours in a crowd must never change a result."""

import numpy as np
import pytest

from rules.stage import stage
from support import actor, box

KINDS = ("hunter", "charger", "ghost", "bot", "robot")


def mixed_battle(count, seed, **keys):
    random = np.random.default_rng(seed)
    actors = [
        actor(
            f"a{i}",
            KINDS[i % 5],
            (*random.uniform(-12, 12, 2), 0),
            team=i % 3,
            health={"max": 3, "respawn_delay": 1},
            **({"weapons": ["rocket_launcher", "shotgun"]} if i % 10 == 3 else {}),
        )
        for i in range(count)
    ]
    return stage(*actors, boxes=[box((-1, 13, 0), (1, 18, 3))], seed=seed, **keys)


@pytest.mark.parametrize("seed", range(3))
def test_a_battle_is_the_same_with_and_without_it(seed):
    # Twenty actors are too few for a grid, unless the world has room for many more.
    plain, gridded = (
        mixed_battle(20, seed, routes=True, capacity={"actors": room}) for room in (20, 200)
    )
    deaths = 0
    for _ in range(40):
        events = plain.step(ticks=15)
        assert list(map(repr, events)) == list(map(repr, gridded.step(ticks=15)))
        assert plain.hash() == gridded.hash()
        deaths += sum(event.kind == "death" for event in events)
    assert deaths > 10


@pytest.mark.parametrize("sight_range", [None, 1.5])
def test_in_a_crowd_the_target_is_still_the_nearest_enemy(sight_range):
    brain = {"sight_mask": 0, "sight_range": sight_range}
    teams = [actor(f"t{n}", "robot", "random", count=200, team=n, brain=brain) for n in range(3)]
    world = stage(*teams, routes=True)
    before = world.actors
    world.step()
    places, team = (np.array([getattr(a, key) for a in before]) for key in ("position", "team"))
    distances = np.linalg.norm(places[:, None] - places, axis=2)
    distances[team[:, None] == team] = np.inf
    assert [a.target for a in world.actors] == [before[i].name for i in distances.argmin(axis=1)]
