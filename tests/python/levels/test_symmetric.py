"""Symmetric generated levels, and flags on levels of any kind."""

import numpy as np
import pytest

from fpssim import Scenario, ScenarioError, World
from support import actor


def world_on(level):
    teams = [actor(f"of_{team}", position="spawn", team=team) for team in (0, 1)]
    rules = {"mode": "capture_the_flag", "score_limit": 1}
    return World(Scenario({"level": level, "actors": teams, "rules": rules}))


def as_set(points):
    return {tuple(point) for point in np.round(points, 2) + 0.0}


@pytest.mark.parametrize("kind", ["maze", "rooms", "arena"])
@pytest.mark.parametrize("seed", range(4))
def test_half_a_turn_swaps_the_teams_and_a_route_joins_their_flags(kind, seed):
    size = {"maze": 3 + seed, "rooms": 1 + seed % 2, "arena": 6 + seed}[kind]
    keys = {"kind": kind, "seed": seed, "columns": size, "pickups": 2, "spawns": 4}
    world = world_on({"generate": {**keys, "symmetric": True, "flags": True}})
    level = world.scenario.levels[0]
    corners = level.triangles["corners"].reshape(-1, 3)
    twice_the_middle = (corners.min(axis=0) + corners.max(axis=0)) * [1, 1, 0]

    def turned(points):
        return np.array(points) * [-1, -1, 1] + twice_the_middle

    red, blue = sorted(world.flags, key=lambda flag: flag.team)
    assert as_set(turned(corners)) == as_set(corners)
    assert as_set(turned([red.position])) == as_set([blue.position])
    spawns = [[each.position for each in level.spawns if each.team == team] for team in (0, 1)]
    assert len(spawns[0]) == 2
    assert as_set(turned(spawns[0])) == as_set(spawns[1])
    health = [each.position for each in world.pickups if each.pickup_kind == "health"]
    assert len(health) == 2
    assert as_set(turned(health)) == as_set(health)
    assert world.find_route(red.position, blue.position).complete


def test_without_symmetry_each_flag_is_among_its_teams_spawn_points():
    world = world_on({"generate": {"kind": "arena", "floors": 1, "flags": True}})
    for spawn in world.scenario.levels[0].spawns:
        nearest = min(world.flags, key=lambda flag: np.linalg.norm(flag.position - spawn.position))
        assert nearest.team == spawn.team


def test_a_grids_r_and_f_are_the_flags_of_teams_0_and_1():
    world = world_on({"grid": ["RA.BF"]})
    assert {flag.team: flag.position.tolist() for flag in world.flags} == {
        0: [1, 1, 0],
        1: [9, 1, 0],
    }


@pytest.mark.parametrize(
    ("keys", "message"),
    [({"spawns": 3}, "even number"), ({"goal": True}, "no one end"), ({"teams": False}, "teams")],
)
def test_keys_that_clash_with_symmetry_or_flags_are_refused(keys, message):
    with pytest.raises(ScenarioError, match=message):
        world_on({"generate": {"kind": "maze", "symmetric": True, "flags": True, **keys}})
